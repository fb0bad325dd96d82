"""Record the core as unedited, after a change to it that is to be shipped.

python tests/tools/record_core.py
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[2]))

from controller.edits.changes import ROOT, record

MODULE = '''\
"""The core before any edit, as `tests/tools/record_core.py` has recorded it."""

SHIPPED = """\\
{lines}"""
'''

(ROOT / "controller/edits/shipped.py").write_text(MODULE.format(lines=record()), encoding="utf-8")
