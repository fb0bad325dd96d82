"""What each page is about, for `search_order.js` to sort the results of a search by."""

import re

from extensions import DOCS

SUBJECTS = {
    "playing": "undo redo keys",
    "coach": "hint review",
    "mvc": "Model-View-Controller",
    "teachers": "Canvas Moodle Blackboard Gradescope",
    "tutorial/errors": "error traceback",
}
"""Words that a page is the place to read about, although they are not in its title."""

_GLOSSARY_ROW = re.compile(r"^\| (?P<word>.+?) \| .* \| \[\d+\]\((?P<page>.+)\.md\) \|$", re.M)


def subjects() -> dict[str, str]:
    """Return each page's subjects. A chapter's are the words of Python that it explains."""
    found = dict(SUBJECTS)
    glossary = (DOCS / "tutorial" / "glossary.md").read_text(encoding="utf-8")
    for row in _GLOSSARY_ROW.finditer(glossary):
        page = f"tutorial/{row['page']}"
        found[page] = found.get(page, "") + " " + row["word"]
    return found
