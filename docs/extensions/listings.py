"""Mark up the lines of each listing, so that `site.css` can wrap them and they copy correctly."""

import html
import re

_LISTING = re.compile(r'(?<=<div class="highlight"><pre>)\n?(.*?)(?=</pre>)', re.DOTALL)
_BACK_LINK = re.compile(
    r'<div class="viewcode-block" (id="[^"]*")>\n<a class="viewcode-back" (href="[^"]*")>.*</a>\n'
)
_INDENT = re.compile(r"(>>> |\.\.\. |\$ )? *")
_UNBROKEN = re.compile(r"(?<=[ >])--[a-z][a-z-]*|^ +|(?<=>) {4,}")  # an option, or indentation
_DOT = '<span class="o">.</span>'
_LONG_WORD = re.compile(r'<span class="pre">([^<-][^<]{15,})')
_JOINT = re.compile(r"(?<=[/_(])(?=[a-zA-Z])|(?<=\w)(?=\.[a-zA-Z]{4})")  # but not before ".py"

NEVER_WRAPS = 30
"""A line of at most this many characters fits any screen, beside the copy button."""


def mark_up(body: str) -> str:
    """Return a page's HTML with its listings, and the long words of code in its text, marked."""
    body = _LONG_WORD.sub(_long_word, body)
    return _LISTING.sub(lambda listing: _listing(listing[1]), body)


def _long_word(word: re.Match[str]) -> str:
    """Mark where a long path or name may break."""
    return '<span class="long-word">' + _JOINT.sub("<wbr>", word[1])


def _listing(code: str) -> str:
    # On a [source] page, Sphinx adds lines with links back to the docs. Empty links take their
    # place, and get their text from the style sheet, so that a copy of the listing is the file.
    code = _BACK_LINK.sub(r'<a class="viewcode-back" \1 \2 aria-label="docs"></a>', code)
    lines = code.replace("</div>\n", "").split("\n")
    return "\n".join(_line(line, first=number == 0) for number, line in enumerate(lines))


def _line(line: str, first: bool) -> str:
    """Record a long line's indentation, and mark where it must not break and where it may."""
    text = html.unescape(re.sub(r"<[^>]*>", "", line))
    if len(text) <= NEVER_WRAPS:
        return line
    indent = len(text) - len(_INDENT.sub("", text, count=1))
    line = _UNBROKEN.sub(r'<span class="unbroken">\g<0></span>', line)
    line = re.sub(r"\((?!\))", "(<wbr>", line).replace(_DOT, "<wbr>" + _DOT)
    return f'<span class="line{" first" * first}" style="--indent:{indent}">{line}</span>'
