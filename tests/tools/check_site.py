"""Try the built site in a real browser: `python tests/tools/check_site.py [SITE]`.

Run `python docs/build.py` first. This needs Chromium or Chrome on the PATH, or its path in the
variable BROWSER. It checks the order of search results, what the copy buttons copy, the download,
and every page at a phone's width and a laptop's. It leaves screenshots in build/screenshots.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import threading
import zipfile
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

sys.path.insert(1, str(Path(__file__).resolve().parents[1]))

from environment import ROOT, rerun_with

WIDTHS = (390, 1280)
FLAGS = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]

SEARCHES = {
    "tutorial": "tutorial/README.html",
    "class": "tutorial/3-the-board.html",
    "error": "tutorial/errors.html",
    "controller": "tutorial/8-the-controller.html",
    "which layer": "tutorial/which-layer.html",
    "tuples": "tutorial/2-the-rules.html",
    "timer": "make-it-yours.html",
    "MVC": "mvc.html",
    "Canvas": "teachers.html",
    "undo": "playing.html",
    "keys": "playing.html",
    "Gradescope": "teachers.html",
    "Model-View-Controller": "mvc.html",
    "Spectator": "assignments/feature.html",
    "rubric": "rubric.html",
    "hint": "coach.html",
    "bot": "assignments/bot.html",
    "swipe": "reference/modules/utils.html#utils.swipe",
    "Match.move": "reference/modules/model.match.html#model.match.Match.move",
}
"""What a reader searches for, and the page that must be the first result."""

PHOTOGRAPHED = ["index", "teachers", "course-plan", "reference/modules/controller.game"]

# Each fault is measured from where the browser has put the characters, not from the style sheet.
FIND_FAULTS = r"""() => {
  const faults = [];
  document.querySelectorAll("details").forEach(folded => folded.open = true);
  const characters = element => {
    const found = [], walker = document.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    for (let node; node = walker.nextNode();) {
      for (let at = 0; at < node.length; at++) found.push({node, at, letter: node.data[at]});
    }
    return found;
  };
  const box = ({node, at}) => {
    const range = new Range();
    range.setStart(node, at);
    range.setEnd(node, at + 1);
    return range.getBoundingClientRect();
  };
  const lower = (one, other) => box(one).top > box(other).top + 6;
  const comesBefore = (one, other) =>
    lower(other, one) || (!lower(one, other) && box(one).right <= box(other).left);
  const inked = letters => letters.filter(({letter}) => letter.trim());
  const text = letters => letters.map(({letter}) => letter).join("");

  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  for (const listing of document.querySelectorAll("article .highlight pre")) {
    const letters = characters(listing), name = text(letters.slice(0, 40));
    const button = listing.parentNode.querySelector(".copybtn").getBoundingClientRect();
    if (Math.min(button.width, button.height) < 28) faults.push(`a small button: ${name}`);
    if (listing.scrollWidth > listing.clientWidth) faults.push(`a listing is cut off: ${name}`);
    const hidden = inked(letters.slice(0, 300)).map(box).some(
      place => place.right > button.left + 1 && place.top < button.bottom - 1);
    if (hidden) faults.push(`the copy button hides text: ${name}`);
    for (const line of text(letters).matchAll(/\S.*\S/g)) {
      const [first, ...rest] = inked(letters.slice(line.index, line.index + line[0].length));
      const wrapped = lower(rest.at(-1), first) && rest.find(next => lower(next, first));
      if (wrapped && box(wrapped).left < box(first).left + 4) {
        faults.push(`a line wraps to the left of its indentation: ${line[0]}`);
      }
    }
  }
  for (const code of document.querySelectorAll("article code, article pre")) {
    const letters = characters(code);
    for (const option of text(letters).matchAll(/(?<!\S)--[a-z][a-z-]*/g)) {
      if (lower(letters[option.index + option[0].length - 1], letters[option.index])) {
        faults.push(`an option is broken over two lines: ${option[0]}`);
      }
    }
  }
  for (const code of document.querySelectorAll("article :is(p, li) code")) {
    const letters = inked(characters(code.closest("p, li")));
    const inside = letters.map(({node}) => code.contains(node));
    const before = Math.max(inside.indexOf(true) - 1, 0);
    const nearby = letters.slice(before, inside.lastIndexOf(true) + 2);
    if (nearby.slice(1).some((next, index) => comesBefore(next, nearby[index]))) {
      faults.push(`code is out of order with its sentence: ${code.textContent}`);
    }
  }
  for (const cell of document.querySelectorAll("article td, article td code")) {
    if (parseFloat(getComputedStyle(cell).fontSize) < 12) faults.push("a table's text is tiny");
  }
  return [...new Set(faults)];
}"""


def check_search(page, site):
    for words, wanted in SEARCHES.items():
        page.goto(f"search.html?q={words}")
        first = page.locator("ul.search li > a").first.get_attribute("href")
        print(f"  {words}: {first}")
        if not first.startswith(wanted):
            yield f"a search for {words} does not start with {wanted}"


def copied(page, text=""):
    """Press the copy button of the first listing that has some text. Return the clipboard."""
    page.evaluate("navigator.clipboard.writeText('')")
    page.locator("div.highlight", has_text=text).locator(".copybtn").first.click()
    return page.evaluate("navigator.clipboard.readText()").replace("\r\n", "\n")


def check_copying(page, site):
    sources = [path for path in sorted(site.glob("_modules/**/*.html")) if path.stem != "index"]
    for path in sources:
        file = ROOT / path.relative_to(site / "_modules").with_suffix(".py")
        file = file if file.exists() else file.with_suffix("") / "__init__.py"
        page.goto(path.relative_to(site).as_posix())
        if copied(page).rstrip("\n") != file.read_text(encoding="utf-8").rstrip("\n"):
            yield f"a copy of the [source] page is not {file.relative_to(ROOT)}"
    print(f"  {len(sources)} [source] pages were copied")
    page.goto("course-plan.html")
    if not (command := copied(page, "trace flip/bad")).strip().endswith("--size 4"):
        yield f"a command is copied with its output: {command!r}"
    page.goto("mvc.html")
    typed = copied(page, ">>>") + "\n"
    prompt = subprocess.run(
        [sys.executable, "-i"], input=typed, cwd=ROOT, capture_output=True, text=True
    )
    if "Error" in prompt.stderr or not prompt.stdout:
        yield f"the example in mvc.md fails at Python's prompt: {prompt.stderr.splitlines()[-2:]}"


def check_download(page, site):
    page.goto("index.html")
    with page.expect_download() as download:
        page.get_by_text("turtle2048.zip").click()
    with tempfile.TemporaryDirectory() as folder, zipfile.ZipFile(download.value.path()) as archive:
        archive.extractall(folder)
        game = subprocess.run(
            [sys.executable, "main.py", "--text", "--size", "4", "--seed", "2"],
            input="left\nhint\n",
            cwd=Path(folder, "turtle2048"),
            env={**os.environ, "TURTLE2048_HOME": folder},
            capture_output=True,
            text=True,
        )
        print(f"  {len(archive.namelist())} files")
    if game.returncode or "Moved left" not in game.stdout:
        yield f"the download does not play: {game.stderr}"


def check_reference(page, site):
    page.goto("reference/modules/controller.game.html")
    if not page.locator("article li a[href$='Game.answer']").count():
        yield "the reference does not list Game's methods"
    if ">>>" not in page.locator("dt[id$='Game.answer'] + dd").inner_text():
        yield "Game.answer has no example"
    if "from controller.game import *" not in page.locator("article").inner_text():
        yield "the reference does not say what to import before an example"


def hidden_columns(page):
    """Find each table that is too wide, unless its right edge is shaded to show that it scrolls."""
    for table in page.locator("article .table-wrapper").all():
        if table.evaluate("table => table.scrollWidth > table.clientWidth + 1"):
            print(f"  a table scrolls in {page.url.rpartition('/')[2]}")
            shaded = table.screenshot()
            table.evaluate("table => table.style.background = 'none'")
            if table.screenshot() == shaded:
                yield f"a table looks whole, but is not: {table.inner_text()[:40]!r}"


def check_widths(page, site):
    pages = [path.relative_to(site).as_posix() for path in sorted(site.rglob("*.html"))]
    pages = [name for name in pages if not name.startswith("_")] + ["_modules/view/renderer.html"]
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 900})
        for name in pages:
            page.goto(name)
            yield from (f"{name} at {width}: {fault}" for fault in page.evaluate(FIND_FAULTS))
            yield from (f"{name} at {width}: {fault}" for fault in hidden_columns(page))
    print(f"  {len(pages)} pages, each {WIDTHS[0]} and {WIDTHS[1]} pixels wide")


def photograph(page):
    for width in WIDTHS:
        page.set_viewport_size({"width": width, "height": 1600})
        for scheme in ("light", "dark"):
            page.emulate_media(color_scheme=scheme)
            for name in PHOTOGRAPHED:
                page.goto(f"{name}.html")
                file = f"{Path(name).name}-{width}-{scheme}.png"
                page.screenshot(path=ROOT / "build" / "screenshots" / file)


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


CHECKS = (check_search, check_copying, check_download, check_reference, check_widths)


def main(site, checks=CHECKS):
    from playwright.sync_api import sync_playwright

    names = (os.environ.get("BROWSER", ""), "chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        sys.exit("No Chromium was found. Install it, or give its path in the variable BROWSER.")
    if not (site / "index.html").exists():
        sys.exit(f"There is no site in {site}. Run python docs/build.py first.")
    server = ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site))
    threading.Thread(target=server.serve_forever, daemon=True).start()
    faults = 0
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=FLAGS)
        page = browser.new_page(
            base_url=f"http://127.0.0.1:{server.server_port}/",
            permissions=["clipboard-read", "clipboard-write"],
        )
        page.set_default_timeout(120_000)  # milliseconds, enough for a busy computer
        for check in checks:
            print(check.__name__.removeprefix("check_").title())
            for fault in check(page, site):
                faults += 1
                print(f"  FAULT: {fault}")
        photograph(page)
    print(f"Faults: {faults}")
    return 1 if faults else 0


if __name__ == "__main__":
    rerun_with("tests/tools/browser-requirements.txt")
    sys.exit(main(Path(sys.argv[1]) if sys.argv[1:] else ROOT / "build" / "site"))
