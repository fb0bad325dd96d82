"""Run the real program, and after each picture write down what is on its canvas.

`python tests/tools/probe.py REPORT [ARGUMENT ...]` is `python main.py [ARGUMENT ...]`.
"""

import json
import os
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

import main
from view import opening

opening._import_turtle()

from view.animated.window import Window

REPORT = Path(sys.argv.pop(1))


def paint_and_report(window, paint=Window._paint):
    paint(window)
    if window._motion:
        return
    canvas, frame = window.canvas, window._frame
    items = canvas.find_all()
    texts = [item for item in items if canvas.type(item) == "text"]
    report = {
        "texts": [(canvas.itemcget(item, "text"), canvas.bbox(item)) for item in texts],
        "items": len(items),
        "matrix": frame.board and frame.board.matrix,
        "status": frame.status_line,
        "background": canvas["background"],
        "viewport": window._paper.viewport,
        "size": (canvas.winfo_width(), canvas.winfo_height()),
        "origin": (canvas.canvasx(0), canvas.canvasy(0)),
    }
    REPORT.with_suffix(".new").write_text(json.dumps(report), encoding="utf-8")
    os.replace(REPORT.with_suffix(".new"), REPORT)


Window._paint = paint_and_report
sys.exit(main.main())
