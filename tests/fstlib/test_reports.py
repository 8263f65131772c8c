"""Writing rows and columns."""

import io

import pytest

from fstlib.reports import Report

REPORT = Report(("word", "count"), [("=1+1", -2), ('a\t"ç"', 1234), (None, float("inf"))])


@pytest.mark.parametrize(
    ("format", "text"),
    [
        ("tsv", 'word\tcount\n=1+1\t-2\na "ç"\t1234\n\tinf\n'),
        ("csv", 'word,count\r\n\'=1+1,-2\r\n"a\t""ç""",1234\r\n,inf\r\n'),
        ("table", 'word   count\n=1+1      -2\na "ç"  1,234\n         inf\n'),
        (
            "json",
            '{"word": "=1+1", "count": -2}\n{"word": "a\\t\\"ç\\"", "count": 1234}\n'
            '{"word": null, "count": null}\n',
        ),
    ],
)
def test_text_stays_text_in_each_format(format, text):
    REPORT.write(output := io.BytesIO(), format)
    assert output.getvalue().decode() == text
