"""A page for each assignment, made from the text that its students are given."""

from extensions import DOCS, ROOT, empty_folder

HANDOUTS = ROOT / "controller" / "classroom" / "handouts"
PAGES = DOCS / "assignments"

GIVEN_WITH = {
    "rules": "the folder that `python main.py starter rules` writes",
    "testing": "the folder that `python main.py starter testing --tests` writes",
    "bot": "a copy of the project",
    "feature": "the folder that `python main.py starter feature --basic` writes",
}
"""Each assignment, in order, and what its students are given."""


def write_pages() -> list[str]:
    """Write the pages, and return their names in the order of the assignments."""
    empty_folder(PAGES)
    for name in GIVEN_WITH:
        (PAGES / f"{name}.md").write_text(_page(name), encoding="utf-8")
    return [f"assignments/{name}" for name in GIVEN_WITH]


def _page(name: str) -> str:
    title, _, text = (HANDOUTS / name / "README.md").read_text(encoding="utf-8").partition("\n")
    note = (
        f"Students get this text with {GIVEN_WITH[name]}. "
        "[For teachers](../teachers.md) says how to set it and mark it."
    )
    return f"{title}\n\n```{{note}}\n{note}\n```\n{text}"
