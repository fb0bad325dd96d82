"""Build the docs into a searchable site: `python docs/build.py`. Any warning is a failure."""

import shutil
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).resolve().parent
SITE = DOCS.parent / "build" / "site"
sys.path.insert(0, str(DOCS.parent / "tests"))

from environment import python_with  # noqa: E402 - it is found through the line above

if __name__ == "__main__":
    shutil.rmtree(SITE, ignore_errors=True)  # Sphinx would keep the pages of deleted files
    sphinx = [python_with("docs/requirements.txt"), "-m", "sphinx"]
    status = subprocess.call([*sphinx, "--quiet", "--fail-on-warning", DOCS, SITE])
    if status == 0:
        print(f"Open {SITE / 'index.html'}")
    sys.exit(status)
