"""Run the real program, and after each picture write down what is on its canvas.

`python tests/tools/probe.py REPORT [ARGUMENT ...]` is `python main.py [ARGUMENT ...]`.
"""

import json
import os
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT), str(ROOT / "tests" / "view" / "animated")]

from picture import read_canvas

import main
from view.animated import opening

opening._import_window()

from view.animated.painter import Painter

REPORT = Path(sys.argv.pop(1))


def draw_and_report(painter, page, layout, now, hovered, draw=Painter.draw):
    draw(painter, page, layout, now, hovered)
    if now.motion is None:  # the tiles have arrived
        seen = read_canvas(painter._pen._canvas)
        REPORT.with_suffix(".new").write_text(json.dumps(seen), encoding="utf-8")
        os.replace(REPORT.with_suffix(".new"), REPORT)


Painter.draw = draw_and_report
sys.exit(main.main())
