"""The arguments that say how to read documents."""

from collections.abc import Iterator

from ..documents import Document, Paths, read_documents
from . import options
from .program import Argument, Arguments

ARGUMENTS = (
    Argument(
        "--columns", metavar="A,B,...", help="the columns of a CSV or TSV file without a header"
    ),
    Argument(
        "--text-column",
        metavar="NAME",
        help="the column with the text, or several, as in title,body (default: text or body)",
    ),
    options.ENCODING,
)


def columns(given: Arguments) -> list[str] | None:
    return given.columns.split(",") if given.columns else None


def documents(given: Arguments, paths: Paths) -> Iterator[Document]:
    return read_documents(
        paths, columns=columns(given), text_column=given.text_column, encoding=given.encoding
    )
