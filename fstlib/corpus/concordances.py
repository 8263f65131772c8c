"""Finding a word or a phrase, and showing each use in its context."""

from collections.abc import Sequence

from ..errors import InputError
from ..reports import Report
from . import units
from .selection import Corpus, Database

MAX_WIDTH = 100
"""Tokens of context on each side."""


def hits(corpus: Corpus, database: Database, terms: Sequence[str], match: str = "any") -> str:
    """A query for the first `position`, the `sentence` and the `document` of each use."""
    if not terms:
        raise InputError("give a word to look for")
    joins = []
    for place, term in enumerate(terms):
        units.find(corpus, database, term, f"found_{place}", match)
        joins.append(
            f"""(SELECT position - {place} AS position, sentence, document
            FROM tokens SEMI JOIN found_{place} USING (type))"""
        )
    later = (f" SEMI JOIN {each} USING (position, sentence)" for each in joins[1:])
    return f"SELECT position, sentence, document FROM {joins[0]}{''.join(later)}"


def concordance(
    corpus: Corpus,
    query: str,
    *,
    match: str = "any",
    width: int = 6,
    top: int | None = 100,
    seed: int | None = None,
    show: Sequence[str] = ("source",),
) -> Report:
    """The first `top` uses, or with a `seed` a random choice, with some fields of their documents.

    The query is one or more terms, each `WORD`, `WORD/TAG+TAG` or `/TAG`. A word finds forms and
    lemmas, unless `match` is `form` or `lemma`.
    """
    if not 0 <= width <= MAX_WIDTH:
        raise InputError(f"the context is from 0 to {MAX_WIDTH} tokens, the limit MAX_WIDTH")
    terms = query.split()
    order = "position" if seed is None else "hash(position, $seed::VARCHAR), position"
    with corpus.opened() as database:
        fields = [database.field(name) for name in show]
        database.rows(
            f"""CREATE TABLE shown AS SELECT position AS hit, document
            FROM ({hits(corpus, database, terms, match)}) ORDER BY {order} {units.limit(top)}""",
            seed=str(seed),
        )
        database.rows(
            """CREATE TABLE near AS SELECT hit, position, type, space_after
            FROM (SELECT hit, document, hit + unnest(range($start, $stop)) AS position FROM shown)
            JOIN all_tokens USING (position, document)""",
            start=-width,
            stop=len(terms) + width,
        )
        sides = "position < hit", "position - hit BETWEEN 0 AND $last", "position > hit + $last"
        texts = (
            f"coalesce(rtrim(string_agg(text, '' ORDER BY position) FILTER ({side})), '')"
            for side in sides
        )
        rows = database.rows(
            f"""SELECT {", ".join(["lines.* EXCLUDE (hit)", *fields])} FROM (
                SELECT hit, {", ".join(f"{text} AS text_{n}" for n, text in enumerate(texts))}
                FROM (SELECT hit, position, spelling || if(space_after, ' ', '') AS text
                    FROM near JOIN types USING (type))
                GROUP BY hit) lines
            JOIN shown USING (hit) JOIN documents USING (document) ORDER BY hit""",
            last=len(terms) - 1,
        )
    return Report(("left", "match", "right", *show), rows)
