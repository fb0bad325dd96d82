"""Small gradebooks and downloads, for the tests of entering marks."""

import zipfile

HEADER = "Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed\n"
PAIRS = HEADER + "".join(
    f"Participant {number},Student {name},Submitted,Pair {pair},,20.00,Yes\n"
    for number, name, pair in zip("1234", "ABCD", "XXYY")
)
CANVAS = 'Student,ID,Rules (1)\nPoints Possible,,20\n"King, Zoë",7,{}\n"Ng, Bo",8,\n'


def feedback():
    with zipfile.ZipFile("back.zip") as archive:
        return archive.read(archive.namelist()[0]).decode()


def moodle(**marks):
    return {
        f"{name.replace('_', ' ', 1)}_assignsubmission_file/utils.py": mark
        for name, mark in marks.items()
    }
