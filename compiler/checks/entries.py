"""Slips in the lexicons: repeated entries, mistyped tags, and tags that end up in the word."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain

from ..automata.continuations import shape
from ..diagnostics import Report
from ..model import BOUNDARY, Entry, Grammar, written
from ..source import Span


def check_entries(grammar: Grammar, report: Report) -> None:
    tagged: list[Entry] = []
    for name, lexicon in grammar.lexicons.items():
        if not lexicon.entries and name not in grammar.unread:
            report.warning(
                f"lexicon `{name}` is empty", lexicon.name.span, "no word passes through it"
            )
        seen: dict[object, Entry] = {}
        for entry in lexicon.entries:
            text = entry.pattern.span.text if entry.pattern else ""
            first = seen.setdefault(
                (entry.analysis, entry.lexical, text, shape(entry.continuation), entry.uses), entry
            )
            if first is not entry:
                report.warning(
                    f"lexicon `{name}` has this entry twice",
                    entry.span,
                    related=[(first.span, "the first is here")],
                )
            if ";" in entry.lexical or "{" in entry.lexical:
                _check_habits(entry, report)
            if len("".join(entry.analysis)) > len(entry.analysis):
                tagged.append(entry)
    _check_tags(grammar, tagged, report)


def _check_habits(entry: Entry, report: Report) -> None:
    """What lexc would read otherwise. Quotes show that the letters are meant."""
    text = re.sub(r'"[^"]*"', "", entry.span.text)
    if re.search(r"\w;(?!\S)", text):
        label = 'no line ends with a semicolon; the character is written ";"'
        report.warning("`;` is read as a letter of this word", entry.span, label)
    if braced := re.search(r"\{(\w+)\}", text):
        label = f"one symbol is written `<{braced[1]}>`; if the letters are meant, quote them"
        report.warning(f"`{braced[0]}` is read as separate letters", entry.span, label)


def first_uses(entries: Iterable[Entry], symbols: Iterable[str]) -> dict[str, Span]:
    """The first entry that has each of these symbols on its lexical side."""
    wanted = set(symbols)
    found: dict[str, Span] = {}
    for entry in entries if wanted else ():
        if not wanted.isdisjoint(entry.lexical):
            found |= dict.fromkeys(wanted.intersection(entry.lexical), entry.span)
            wanted -= found.keys()
    return found


def _tags(entry: Entry) -> Iterator[str]:
    return (symbol for symbol in entry.analysis if len(symbol) > 1)


def _check_tags(grammar: Grammar, tagged: list[Entry], report: Report) -> None:
    counts = Counter(chain.from_iterable(map(_tags, tagged)))
    common = [tag for tag, count in counts.most_common() if count > 1]
    texts = [
        *(test.span.text for test in grammar.tests),
        *(n.name for f in grammar.facts for n in f.subjects + f.values),
    ]
    confirmed = set(re.findall(r"<\w+>|[+^][^\W_]+", " ".join(texts)))
    for entry in tagged:
        for tag in _tags(entry):
            if counts[tag] == 1 and tag not in confirmed and not entry.span.source.shipped:
                for other in [other for other in common if _one_letter_apart(tag, other)][:1]:
                    report.warning(
                        f"the tag `{tag}` is used once, and `{other}` {counts[other]:,} times",
                        entry.span,
                        f"did you mean `{other}`?",
                        notes=["a test or a fact that names the tag confirms it"],
                    )
        lexical = written(entry.lexical)
        if BOUNDARY in entry.lexical and lexical == written(entry.analysis):
            for tag in [tag for tag in _tags(entry) if tag[0] == "+" and tag[1].isupper()][:1]:
                label = "one form stands for both sides; write `analysis : lexical`, with spaces"
                report.warning(f"the tag `{tag}` is spelled out in the word", entry.span, label)


def _one_letter_apart(one: str, other: str) -> bool:
    """By a change, a gap or a swap. Tags that differ in a digit, as persons do, are not."""
    while one and other and one[0] == other[0]:
        one, other = one[1:], other[1:]
    while one and other and one[-1] == other[-1]:
        one, other = one[:-1], other[:-1]
    if one.isdigit() and other.isdigit():
        return False
    return max(len(one), len(other)) == 1 or (len(one) == 2 and one == other[::-1])
