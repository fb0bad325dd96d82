"""Tests of the four functions in utils.py. To run them: python -m pytest"""

from utils import merge, rotate, slide, swipe


def test_slide_leaves_an_empty_row_as_it_is():
    assert slide((0, 0, 0, 0)) == (0, 0, 0, 0)


# Write your tests here. The name of each must start with "test".
