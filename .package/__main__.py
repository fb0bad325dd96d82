"""Play an installed copy: `python -m turtle2048`, or `turtle2048`."""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent))

from main import main

if __name__ == "__main__":
    sys.exit(main())
