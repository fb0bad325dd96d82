"""A page for each assignment, made from the text that its students are given."""

import re

from extensions import DOCS, ROOT, empty_folder

HANDOUTS = ROOT / "controller" / "classroom" / "handouts"
PAGES = DOCS / "assignments"

OPTIONS = {"rules": "", "testing": " --tests", "feature": " --basic"}
"""The option of `starter` that writes each handout. The bot's assignment has no handout."""


def write_pages() -> list[str]:
    """Write the four pages, and return their names in the order of the assignments."""
    empty_folder(PAGES)
    texts = {"rules": _handout("rules"), "testing": _handout("testing"), "bot": _bot()}
    texts["feature"] = _handout("feature")
    for name, text in texts.items():
        (PAGES / f"{name}.md").write_text(text, encoding="utf-8")
    return [f"assignments/{name}" for name in texts]


def _handout(name: str) -> str:
    title, _, text = (HANDOUTS / name / "README.md").read_text(encoding="utf-8").partition("\n")
    source = (
        f"This is the README.md of the folder that `python main.py starter {name}{OPTIONS[name]}` "
        "writes. [For teachers](../teachers.md) says how to set it and mark it."
    )
    return f"{title}\n\n```{{note}}\n{source}\n```\n{text}"


def _bot() -> str:
    """Take the quoted text, and the listing after it, from the teachers' page."""
    page = (DOCS / "teachers.md").read_text(encoding="utf-8")
    found = re.search(r"^#+ [^\n]*A bot\n.*?^(> .*?)\n\n(```python\n.*?```)", page, re.M | re.S)
    if found is None:
        raise ValueError('teachers.md needs a quotation and then a listing under "A bot"')
    text = re.sub(r"^> ?", "", found[1], flags=re.M)
    source = (
        "Students get this text with a copy of the project. "
        "[For teachers](../teachers.md) says how to run the bots and mark them."
    )
    return f"# Assignment: a bot\n\n```{{note}}\n{source}\n```\n\n{text}\n\n{found[2]}\n"
