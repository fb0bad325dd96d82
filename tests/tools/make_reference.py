"""Write `docs/reference/` from the docstrings: `python tests/tools/make_reference.py`."""

import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FOLDER = ROOT / "docs" / "reference"
PAGES = ("utils", "model", "view", "controller")
STYLE = {
    "docstring_section_style": "list",
    "filters": ["!^_"],
    "heading_level": 2,
    "show_submodules": False,
    "members_order": "source",
    "group_by_category": False,
    "show_bases": False,
    "show_if_no_docstring": False,
    "show_root_members_full_path": False,
    "show_object_full_path": False,
    "show_signature_annotations": True,
    "signature_crossrefs": False,
    "summary": False,
}
_LINK = re.compile(r"\[([^\[\]]*)\]\(#[^)]*\)")


def pages():
    """Give the text of each page by its path. The source is read, never imported."""
    import griffe
    import griffe2md

    found = {}
    for name in PAGES:
        top = griffe.load(
            name, search_paths=[ROOT], docstring_parser="google", allow_inspection=False
        )
        modules = sorted(_modules(top), key=lambda module: module.path)
        style = {**griffe2md.default_config, **STYLE}
        # The links that griffe2md writes are for a web site, and would be dead on a code host.
        parts = [
            _LINK.sub(r"\1", griffe2md.render_object_docs(module, style)) for module in modules
        ]
        contents = "".join(f"- [{m.path}](#{m.path.replace('.', '')})\n" for m in modules)
        heading = (
            f"# Reference: {name}\n\nMade from the docstrings. [Index](README.md)\n\n{contents}"
        )
        found[FOLDER / f"{name}.md"] = "\n".join([heading, *parts])
    return found


def _modules(module):
    inner = (
        member for member in module.members.values() if not member.is_alias and member.is_module
    )
    return [module, *(found for member in inner for found in _modules(member))]


if __name__ == "__main__":
    sys.path.insert(0, str(ROOT / "tests"))
    from environment import rerun_with

    rerun_with("tests/requirements.txt")
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8", newline="\n")
