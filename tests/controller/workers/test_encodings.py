"""A program is read however an editor saved it, or else the message says how to save it."""

from pathlib import Path

import pytest

from controller.workers.loading import read_source


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_accents_in_comments_and_strings_do_no_harm(encoding):
    Path("mine.py").write_bytes('# Zoë’s\r\nname = "Zoë"\r\nsize = 4\r\n'.encode(encoding))
    names = {}
    exec(read_source(Path("mine.py")), names)
    assert (names["name"][:2], names["size"]) == ("Zo", 4)


def test_a_name_that_is_not_in_utf_8_gets_its_line_and_the_encoding_to_use():
    Path("mine.py").write_bytes("# coding: cp1251\nsize = 4\nячейки = 1\n".encode("cp1251"))
    with pytest.raises(ValueError, match=r"line 3 is not UTF-8 text\. Save the file .* UTF-8"):
        read_source(Path("mine.py"))


def test_another_syntax_error_is_not_blamed_on_the_encoding():
    Path("mine.py").write_bytes("# Zoë\ndef slide(:\n".encode("cp1252"))
    assert read_source(Path("mine.py")).endswith("def slide(:\n")
