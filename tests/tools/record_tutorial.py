"""Record the tutorial's screenshots: `python tests/tools/record_tutorial.py`.

Each one is the window of the command above it, run on the listings up to that point.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

sys.path.insert(1, str(Path(__file__).resolve().parents[1]))

import student
from display import virtual_display
from environment import rerun_with, window_obstacle
from student import finished


def photograph(display, path):
    from PIL import ImageGrab

    time.sleep(0.5)  # for the last of the drawing to reach the screen
    ask = partial(subprocess.check_output, env=os.environ | {"DISPLAY": display}, text=True)
    facts = ask(["xwininfo", "-id", ask(["xdotool", "getwindowfocus"]).strip()])
    x, y, width, height = map(int, re.findall(r"(?:Absolute.*|Width|Height): +(\d+)", facts))
    picture = ImageGrab.grab((x, y, x + width, y + height), xdisplay=display)
    picture.quantize(128).save(path, optimize=True)
    print(path.relative_to(student.ROOT))


def main():
    if obstacle := window_obstacle():
        sys.exit(f"The pictures cannot be recorded: {obstacle}")
    rerun_with("tests/tools/requirements.txt")
    files = {}
    with virtual_display(student.SCREEN) as display, tempfile.TemporaryDirectory() as folder:
        for page in finished.CHAPTERS:
            text = finished.ANSWER.sub("", page.read_text(encoding="utf-8"))
            for command in student.commands(text, files, Path(folder)):
                if command["picture"]:
                    look = partial(photograph, display, page.parent / command["picture"])
                    student.run(command, folder, display, look)


if __name__ == "__main__":
    main()
