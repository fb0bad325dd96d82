"""Sphinx's settings. `python docs/build.py` builds the site with them.

The pages are plain Markdown, so that they read as well in the repository. What only the site
needs is added here and in `extensions/`: menus, the reference, the assignments and downloads.
"""

import gc
import json
import re
import sys
from pathlib import Path
from typing import Any

DOCS = Path(__file__).resolve().parent
sys.path[:0] = [str(DOCS.parent), str(DOCS), str(DOCS / "tutorial")]

from extensions import assignments, downloads, listings, reference, search  # noqa: E402

gc.set_threshold(100_000)  # the build keeps most of what it makes, so looking for garbage is slow

project = html_title = "turtle2048"
html_theme = "furo"
html_show_copyright = html_copy_source = False
extensions = ["myst_parser", "sphinx.ext.autodoc", "sphinx.ext.napoleon", "sphinx.ext.viewcode"]
extensions += ["sphinx_copybutton"]
html_static_path = ["_static"]
html_css_files = ["site.css"]
html_search_scorer = str(DOCS / "extensions" / "search_order.js")
copybutton_prompt_text = r"\$ |>>> |\.\.\. "  # where a block has prompts, copy only what is typed
copybutton_prompt_is_regexp = True
myst_heading_anchors = 3
default_role = "code"  # so that `this` in a docstring is code, as it is in Markdown
smartquotes = False
pygments_style = "default"
autodoc_member_order = "bysource"
autodoc_preserve_defaults = napoleon_use_ivar = True
autodoc_inherit_docstrings = add_module_names = viewcode_follow_imported_members = False
toc_object_entries = autodoc_use_type_comments = False  # each would slow the build

REFERENCE = reference.write_pages()
downloads.write_project()

MENUS = {
    "Players": ["playing", "saves", "coach", "text-mode", "files"],
    "Students": [
        "tutorial/README",
        "make-it-yours",
        "mvc",
        "architecture",
        "data-structures",
        "reference/README",
    ],
    "Teachers": ["teachers", "course-plan", "rubric", "marking"],
    "Assignments": assignments.write_pages(),
    "Maintainers": ["development", "performance", "database"],
}
# A page that no menu names goes at the end of the last one.
MENUS["Maintainers"] += sorted(
    {page.stem for page in DOCS.glob("*.md")}.difference(["index"], *MENUS.values())
)

TUTORIAL_FRONT = (DOCS / "tutorial" / "README.md").read_text(encoding="utf-8")
TUTORIAL = list(dict.fromkeys(re.findall(r"\]\(([\w-]+)\.md\)", TUTORIAL_FRONT)))
"""The tutorial's pages, in the order in which its front page links to them."""

SEARCH_ORDER = [
    *MENUS["Players"],
    *MENUS["Teachers"],
    *MENUS["Students"],
    *[f"tutorial/{name}" for name in TUTORIAL],
    *MENUS["Assignments"],
    *[f"reference/modules/{name}" for name in reference.CORE],
    *MENUS["Maintainers"],
    "index",
]
"""The order of pages that match a search equally well. It leaves out the extras' reference."""

OFFER_THE_PROJECT = ("index", "playing", "tutorial/README", "teachers")
"""The pages where a reader is likely to arrive without the project."""

SIDE_BARS: dict[int, str] = {}
"""The side bar of a [source] page, by the depth of its folder."""


def menu(pages: list[str], options: str = ":hidden:") -> str:
    """Write the directive that puts some pages under this one in the side bar."""
    return "\n".join(["", "```{toctree}", options, *pages, "```", ""])


def add_to_markdown(_: object, page: str, source: list[str]) -> None:
    """Add a page's menus and downloads, and point its links to files at their pages."""
    folder = (DOCS / page).parent

    def to_module(link: re.Match[str]) -> str:
        return f"](#code.{reference.module_name((folder / link[1]).resolve())})"

    text = re.sub(r"\]\(((?:\.\./)+[\w/]+(?:\.py|/?))\)", to_module, source[0])
    text = re.sub(r"\]\([./]+controller/[\w/]*handouts/(\w+)/README", r"](/assignments/\1", text)
    if page in OFFER_THE_PROJECT:  # after the title and the first paragraph
        title, introduction, rest = text.split("\n\n", 2)
        text = "\n\n".join([title, introduction, downloads.project_link(page), rest])
    if page.startswith("tutorial/"):  # the theme has a "Next" link of its own
        text = text.partition("\nNext: ")[0]
    if page == "index":
        text += "".join(menu(MENUS[name], f":hidden:\n:caption: {name}") for name in MENUS)
    elif page == "tutorial/README":
        text += menu(TUTORIAL)
    elif chapter := re.match(r"tutorial/(\d+)", page):
        text += downloads.finished_files(int(chapter[1]))
    elif page == "reference/README":
        text += menu(REFERENCE)
    source[0] = text


def adjust_html(app: Any, page: str, _: str, context: dict[str, Any], __: object) -> None:
    """Mark up a page's listings, and give the search page what it sorts by."""
    if "body" in context:
        context["body"] = listings.mark_up(context["body"])
    if page == "search":
        settings = {"pages": SEARCH_ORDER, "subjects": search.subjects()}
        app.add_js_file(None, body=f"const SEARCH = {json.dumps(settings)};")
    elif page.startswith("_modules/"):  # there are many of these, and a side bar is slow to make
        make, depth = context["toctree"], page.count("/")

        def side_bar(**options: object) -> str:
            return SIDE_BARS.get(depth) or SIDE_BARS.setdefault(depth, make(**options))

        context["toctree"] = side_bar


def setup(app: Any) -> None:
    """Sphinx calls this as it starts."""
    app.connect("source-read", add_to_markdown)
    app.connect("html-page-context", adjust_html, priority=400)  # before the theme's own
    app.connect("autodoc-skip-member", reference.skip_fields)
    app.connect("autodoc-process-docstring", reference.list_contents, priority=600)
