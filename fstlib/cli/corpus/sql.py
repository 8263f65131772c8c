"""Run your own query of the tables documents, tokens and types, in DuckDB's SQL."""

from ..program import Argument, Arguments
from . import querying

EXAMPLE = "morph corpus sql news 'SELECT author, sum(words) FROM documents GROUP BY author'"
ARGUMENTS = (*querying.ARGUMENTS, Argument("query", metavar="QUERY"))


def run(given: Arguments) -> int:
    return querying.show(given, querying.corpus(given).sql(given.query))
