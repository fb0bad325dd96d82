"""Only a view shows anything, and the model does not choose the words."""

import ast
import re

from ..lines import CONTROLLER, MODEL, NO_LAYER, VIEW
from ..pretend.colours import is_a_colour
from ..record import Record
from ..report import Findings
from .advice import IN_A_VIEW

TERMINAL_FUNCTION = re.compile(r"print|input|(pprint\.)?pprint|(sys\.)?std(out|err)\.write")

HTML = re.compile(
    r"</[a-z]+\d?>|<(table|td)\b|<(html|body|tr|div|span|h\d|p|br)\b[^<>]*>", re.IGNORECASE
)
"""Matches any closing tag, and the usual opening ones."""

RENDERER_S_DRAWING = {"write", "draw_box", "draw_tile", "draw_matrix"}

DRAWING = re.compile(r"(draw|write|show|render|paint|display)(_|$)")
"""Matches the usual names of a method that draws, such as `show_score`."""

NEWS = re.compile(r"^on_?|update|notif|change|refresh|handle|observe|event|ed$")
"""Matches the usual names of an observer's method, such as `update` and `score_changed`."""

PLACEHOLDER = re.compile(r"\{[^{}]*\}|%[sd]")
"""Matches the place for a value in a text, such as `{score}` or `%d`."""


def only_views_use_the_terminal(record: Record, found: Findings) -> None:
    """Find printing and drawing as it happens. In the model, a `print` need not even run."""
    for line, node in record.source.nodes_in(MODEL):
        if name := terminal_use(node):
            found.breach(line, f"uses {name}", IN_A_VIEW)
    for line, what in record.outputs.items():
        if line.layer in (MODEL, CONTROLLER):
            found.breach(line, what, IN_A_VIEW)


def terminal_use(node: ast.AST) -> str:
    """Return what a node uses to print or to read input, or "". It may print to a file."""
    if isinstance(node, ast.Attribute) and node.attr.strip("_") in ("stdin", "stdout"):
        return ast.unparse(node)
    if not isinstance(node, ast.Call):
        return ""
    function = ast.unparse(node.func)
    files = [ast.unparse(option.value) for option in node.keywords if option.arg == "file"]
    is_to_the_terminal = all(file.endswith(("stdout", "stderr")) for file in files)
    if TERMINAL_FUNCTION.fullmatch(function) and is_to_the_terminal:
        return f"{function}()"
    return ""


def only_frames_are_drawn(record: Record, found: Findings) -> None:
    """Find a model or a controller that tells a view how to draw. A model may call an observer."""
    for (caller, callee), is_held in record.calls_to_views.items():
        name = callee.function
        if caller.layer == CONTROLLER:
            is_an_order = name in RENDERER_S_DRAWING
        else:
            is_an_order = bool(DRAWING.match(name)) or (is_held and not NEWS.search(name))
        is_a_callback = name not in record.source.names_on(caller)
        if is_an_order and not is_a_callback:
            advice = "put the fact in the Frame, and draw it in the view's show method"
            found.breach(caller, f"draws, by calling the view's {name}()", advice)
        elif name not in ("show", "next_event", "close"):
            found.remark(caller, f"calls {name}() in {callee.file}, without a Frame")


def only_views_choose_how_things_look(record: Record, found: Findings) -> None:
    """Find HTML and colours in the model or the controller."""
    texts = record.source.texts_in(MODEL, CONTROLLER)
    texts += [(call.end, call.result) for call in record.calls() if type(call.result) is str]
    files_with_html = set()
    for line, text in texts:
        if HTML.search(text) and line.file not in files_with_html:
            files_with_html.add(line.file)
            advice = "that belongs in the view that writes the page"
            found.breach(line, "lays out a web page", advice)
    # A word such as "gold" may be a medal. It is a colour if it is painted, and no view has it.
    painted = {colour for step in record.steps for colour in step.colours}
    painted -= {text for _, text in record.source.texts_in(VIEW)}
    for line, text in texts:
        if is_a_colour(text) and (text in painted or re.fullmatch(r"#\w{6}", text)):
            found.breach(line, f"chooses the colour {text!r}", IN_A_VIEW)


def the_model_chooses_no_words(record: Record, found: Findings) -> None:
    """Find words that are on show, and are written in the model but in no other layer."""
    shown = "\n".join(step.shown for step in record.steps).lower()
    statuses = [step.frame_fields.get("status") for step in record.steps]
    other_texts = record.source.texts_in(VIEW, CONTROLLER, NO_LAYER)
    elsewhere = "\n".join(text for _, text in other_texts).lower()
    for line, text in record.source.texts_in(MODEL):
        if line.function and (line.file, line.function) not in record.functions_run:
            continue
        for piece in PLACEHOLDER.split(text):
            words = piece.strip().lower()
            if is_wording(piece, statuses) and words in shown and words not in elsewhere:
                advice = "return a fact, and word it in controller/game.py or in a view"
                found.breach(line, f"chooses the words {piece.strip()!r}", advice)


def is_wording(text: str, statuses: list[object]) -> bool:
    """Tell whether a text is written for a person, and is not just a name.

    Examples:
        >>> [is_wording(text, []) for text in ("Cannot clear", "Best: ", "left", "= 2")]
        [True, True, False, False]
    """
    has_a_word = re.search("[a-z]{3}", text.lower())
    has_several_words = " " in text.strip()
    is_a_label = re.fullmatch(r"[A-Z][a-z]+[ ,:.!]+", text)
    return bool(has_a_word and (has_several_words or is_a_label or text in statuses))
