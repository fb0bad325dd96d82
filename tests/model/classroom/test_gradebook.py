"""A teacher's gradebook comes back in its own form, with only the assignment that was marked."""

from pathlib import Path

import pytest

from model.classroom import sheet
from model.classroom.exports import open_gradebook
from model.classroom.gradebook import as_comment

CANVAS = (
    "Student,ID,SIS User ID,Rules (71),Rules again (72),Final Score\n"
    "    Points Possible,,,45.00,10.00,(read only)\n"
    '"King, Zoë",7,007,{},=1+1,"a ""b""\nc"\n'
    '"Student, Test",8,,,,\n'
)
CANVAS_COPY = (
    'Student,ID,SIS User ID,Rules (71)\n    Points Possible,,,45.00\n"King, Zoë",7,007,33.75\n'
)
GERMAN = (
    "ID,Vollständiger Name,Status,Bewertung,Bestwertung,Geändert,Feedback als Kommentar\n"
    'Teilnehmer/in7,Zoë King,Abgegeben,{},"45,00",-,{}\n'
)
BLACKBOARD = (
    '"Username"\t"Rules [Total Pts: 45 Score] |9"\t"Feedback to Learner"\r\n"AK7"\t"{}"\t"{}"\r\n'
)


def book(content, column=None):
    Path("book.csv").write_bytes(content.encode() if isinstance(content, str) else content)
    return open_gradebook(Path("book.csv"), column)


def filled(content, key="7", column=None):
    gradebook = book(content, column)
    gradebook.set_mark(key, gradebook.scale.write(75))
    gradebook.set_comment(key, as_comment("=a < b"))
    return gradebook.to_bytes()


FORMS = {
    "as exported": lambda text: text.encode(),
    "with a mark": lambda text: text.encode("utf-8-sig"),
    "Excel on Windows": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "UTF-16": lambda text: text.encode("utf-16"),
    "UTF-16 without its mark": lambda text: text.encode("utf-16-be"),
    "semicolons": lambda text: (
        ("sep=;\n" + text.replace(",", ";")).replace("sep=;", "sep=").encode()
    ),
    "ids as decimals": lambda text: text.replace(",7,", ",7.0,").encode(),
    "a title and empty rows": lambda text: f"Spring,,\n\n{text},,\n".encode(),
}


@pytest.mark.parametrize("saved", FORMS.values(), ids=FORMS)
def test_the_copy_is_in_the_form_that_the_file_was_saved_in(saved):
    assert filled(saved(CANVAS.format("")), column="rules") == saved(CANVAS_COPY)


def test_canvas_s_copy_has_each_of_the_students_columns_and_no_notes():
    students = "LastName,FirstName,ID,SIS User ID,SIS Login ID,Integration ID,Root Account,Section"
    before = f"{students},Notes,Rules (1)\nPoints Possible,,,,,,,,,20\nKing,Ada,7,a,b,c,d,e,Ill,\n"
    after = f"{students},Rules (1)\nPoints Possible,,,,,,,,20\nKing,Ada,7,a,b,c,d,e,15\n"
    assert filled(before).decode() == after


@pytest.mark.parametrize(
    "title, uploaded", [("Lab Final Grade", "Lab final grade"), ("Final Lab", "Final Lab")]
)
def test_canvas_s_copy_has_no_heading_that_canvas_would_skip(title, uploaded):
    copy = filled(f"Student,ID,{title} (1)\nPoints Possible,,20\nAda,7,")
    assert copy.decode().splitlines()[0] == f"Student,ID,{uploaded} (1)"


def test_blackboard_s_copy_has_no_other_column_of_marks():
    others = "Total [Total Pts: up to 30 Score] |1,Quiz [Total Pts: 10 Score] |2,Notes |3"
    ours = "Rules [Total Pts: 20 Score] |4"
    copy = filled(f"Username,Student ID,{others},{ours}\nada,007,6,6,Ill,", "ada", "rules")
    assert copy.decode() == f"Username,Student ID,{ours}\nada,007,15\n"


def test_a_cell_may_hold_a_whole_essay():
    essay = "word, " * 40_000
    worksheet = f'Identifier,Online text,Grade,Maximum Grade\nParticipant 7,"{essay}",{{}},20\n'
    assert filled(worksheet.format("")).decode() == worksheet.format(15)


def test_moodle_in_german_gets_a_decimal_comma_and_a_safe_comment():
    assert filled(GERMAN.format("", "")) == GERMAN.format('"33,75"', "'=a &lt; b").encode()


def test_blackboard_keeps_its_tabs_and_quotes():
    before, after = BLACKBOARD.format("Needs Grading", ""), BLACKBOARD.format(33.75, "'=a &lt; b")
    assert filled(before.encode("utf-16"), key="ak7") == after.encode("utf-16")


def test_a_row_that_was_cut_short_is_made_long_enough():
    start = "Student,ID,Section,Rules (1)\nPoints Possible,,,100\nAda,7"
    assert filled(start) == f"{start},,75\n".encode()


@pytest.mark.parametrize("column", ["Rules again", "again", "Rules again (72)", "72"])
def test_a_column_is_picked_by_any_part_of_its_heading(column):
    assert book(CANVAS, column).heading == "Rules again (72)"


def test_a_moodle_column_can_be_named():
    two_numbers = GERMAN.format("", "").replace("Abgegeben", "1")
    assert book(two_numbers, "bewertung").scale.maximum == 45


@pytest.mark.parametrize(
    "points, mark",
    [
        ("1,000", "750"),
        ("1,000.00", "750"),
        ("1 000", "750"),
        ("1.000,00", "750"),
        ("12,5", "9,38"),
        ("20.00000", "15"),
    ],
)
def test_points_are_read_as_they_are_meant(points, mark):
    canvas = f'Student,ID,Rules (1)\nPoints Possible,,"{points}"\nAda,7,'
    blackboard = f'Username,"Rules [Total Pts: {points} Score] |1"\nada,'
    assert [book(text).scale.write(75) for text in (canvas, blackboard)] == [mark, mark]


def test_a_percentage_is_out_of_100_whatever_the_points():
    assert filled("Username,Rules [Total Pts: 20 Percentage] |1\nada,", "ada").endswith(b"ada,75\n")


def test_canvas_may_split_the_name_in_two():
    found = book("LastName,FirstName,ID,Rules (1)\nPoints Possible,,,10\nKing,Ada,7,")
    assert found.students["7"].name == "Ada King"


@pytest.mark.parametrize(
    "content, column, message",
    [
        (
            CANVAS,
            None,
            "which column is for this assignment? "
            "Give --column one of: 'Rules (71)', 'Rules again (72)'",
        ),
        (CANVAS, "Essay", "no column is 'Essay'. Give --column one of: 'Rules (71)', "),
        ("Student,ID\nAda,7\n", None, "no column for an assignment's marks was found"),
        (
            "Student,ID,Rules (1)\nAda,7,\n",
            None,
            "cannot tell how many points 'Rules (1)' is out of",
        ),
        ("name,mark\nAda,\n", None, "this is not a gradebook from Canvas"),
        ("", None, "this is not a gradebook from Canvas"),
        (CANVAS + '"Ada,9\n', "rules", "line 6 cannot be read as CSV"),
        (b"PK\x03\x04", None, "this is a workbook or a zip: export the gradebook as CSV"),
        (b"\xff\xfeA\0\xff\xdcA\0", None, "the file is damaged: it is not all UTF-16 text"),
        ("Username,A [Total Pts: 1.000 Score] |1", None, "cannot tell how many points"),
        (
            "Username,A [Total Pts: 20 Letter] |1",
            None,
            "'A [Total Pts: 20 Letter] |1' is not shown",
        ),
        (
            "Username,A [Pts: 5 Complete/Incomplete] |1",
            None,
            "'A [Pts: 5 Complete/Incomplete] |1' is",
        ),
        (
            GERMAN.replace("{}", "") + "Teilnehmer/in8,Al,,,20,-,",
            "bewertung",
            "cannot tell how many",
        ),
        (b" " * (2 << 20), None, "the file is too large: the limit is 1 MB"),
    ],
    ids=range(14),
)
def test_a_gradebook_in_doubt_is_refused(monkeypatch, content, column, message):
    monkeypatch.setattr(sheet, "MAX_MEGABYTES", 1)
    with pytest.raises(ValueError) as refusal:
        book(content, column)
    assert str(refusal.value).startswith(message)
