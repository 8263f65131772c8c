"""Warnings for what lexd accepts without a word, though it is seldom meant."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import pairwise

from ...diagnostics import Diagnostic, Fault, Report, did_you_mean
from ...source import Source, Span
from .names import check_names
from .script import BACKWARD, FORWARD, START, Mention, Script, Slot, Tags, is_anonymous

_INVISIBLE = re.compile("[\xa0\u2007\u202f\u200b\u2060\ufeff]")
_KEYWORD = re.compile(r"^ *(PATTERN|LEXICON|ALIAS)$", re.M)
_SWALLOWING = re.compile(r"<[^<>\n :{]*[<:{ ]|\{[^{}\n :<]*[{:< ]")


class Slips:
    """The warnings by kind, so that a large grammar's can be summed up."""

    def __init__(self) -> None:
        self._found: dict[str, dict[Span, Diagnostic]] = {}

    def add(self, kind: str, message: str, span: Span, label: str) -> None:
        self._found.setdefault(kind, {}).setdefault(
            span, Diagnostic("warning", message, span, label)
        )

    def report(self, report: Report) -> None:
        for kind, found in self._found.items():
            report.summarised((found[s] for s in sorted(found, key=lambda span: span.start)), kind)


def check_characters(source: Source, mask: str, slips: Slips) -> None:
    for match in _INVISIBLE.finditer(mask):
        if mask[match.start() - 1] != "\\":
            message = f"this {unicodedata.name(match[0]).lower()} is read as a letter"
            label = "remove it, or put `\\` before it if it is meant"
            slips.add("invisible", message, Span(source, *match.span()), label)
    for match in _KEYWORD.finditer(mask):
        message = f"`{match[1]}` without a name opens no block"
        slips.add("keyword", message, Span(source, *match.span(1)), "add the name")


def check_repetitions(
    slots: Sequence[Slot], has_others: bool, script: Script, slips: Slips
) -> None:
    """Where the way back of a repeated item is also open to its neighbours. See `patterns`."""

    def looping(slot: Slot, lexicons: bool) -> list[Mention]:
        mentions = () if isinstance(slot, str) else slot
        return [
            each
            for each in mentions
            if (each.repeats if script.is_pattern(each) else lexicons and each.mode == "+")
        ]

    def warn(mentions: list[Mention], effect: str) -> None:
        for mention in mentions:
            label = f"to keep it apart, write `({mention.span.text}{mention.mode})`"
            slips.add("repetition", f"as in lexd, {effect}", mention.span, label)

    if has_others:
        warn(looping(slots[0], False), "any line of this pattern can follow this repetition")
    for place, (before, slot) in enumerate(pairwise(slots), 1):
        if slot == BACKWARD and place > 1:
            warn(looping(before, True), "this repetition can occur without what precedes it")
        elif before == FORWARD and place + 1 < len(slots) and slots[place + 1] != FORWARD:
            warn(looping(slot, False), "a word can end after this repetition")
        elif looping(slots[place - 2] if before == FORWARD else before, True):
            warn(looping(slot, False), "this repetition mixes with the one before it")


def check_script(script: Script, fruitful: dict[Span, bool], slips: Slips) -> None:
    """For a script without errors."""
    used = _used(script)
    _check_symbols(script, slips)
    for kind, blocks in (("lexicon", script.tables), ("pattern", script.patterns)):
        for name, block in blocks.items():
            if name not in used and not is_anonymous(name):
                label = "nothing on the way from `PATTERNS` mentions it"
                slips.add("unused", f"{kind} `{name}` is not used", block.span, label)
    tags = {
        name: frozenset[str]().union(*{segment.tags for row in table.rows for segment in row})
        for name, table in script.tables.items()
    }
    everywhere = frozenset[str]().union(*tags.values())
    explained: set[int] = set()
    for name, pattern in script.patterns.items():
        for line in pattern.lines:
            for mention in line.mentions():
                own = (tags.get(each, everywhere) for each in mention.names)
                known = everywhere if script.is_pattern(mention) else frozenset[str]().union(*own)
                if _check_mention(mention, known, fruitful.get(mention.span, True), script, slips):
                    explained.add(line.span.line)
            if not (
                fruitful.get(line.span, True) or is_anonymous(name) or line.span.line in explained
            ):
                label = "the tags that are selected leave it empty"
                slips.add("line", "no word comes from this line", line.span, label)


def _check_mention(mention: Mention, known: Tags, gave: bool, script: Script, slips: Slips) -> bool:
    """Returns whether a warning says why it gives nothing."""
    name, span, (has, lacks) = mention.names[0], mention.span, mention.filter
    try:
        check_names(mention, script)
    except Fault as fault:  # no error, as no word gets here
        slips.add("names", fault.diagnostic.message, span, fault.diagnostic.label)
        return True
    if script.is_pattern(mention):
        if mention.optional:
            slips.add("optional", "this `?` has no effect on a pattern", span, f"write `{name}?`")
        lines = script.patterns[name].lines
        if has and any(isinstance(slot, str) for line in lines for slot in line.slots):
            label = "select the tags inside that line"
            slips.add("sieve", "as in lexd, a line with a sieve passes these tags", span, label)
    for tag in sorted((has | lacks) - known):
        entry = "entry" if script.is_pattern(mention) else f"entry of `{name}`"
        label = did_you_mean(tag, known, "tag an entry, or remove the tag here")
        slips.add("tag", f"no {entry} has the tag `{tag}`", span, label)
    if not gave and (has or lacks) and (has | lacks) <= known:
        label = "so no word passes here, even if it is optional"
        slips.add("selection", f"`{span.text}` selects nothing", span, label)
    return not gave and bool(has or lacks)


def _used(script: Script) -> set[str]:
    used, pending = {START}, [START]
    for name in pending:
        if name in script.tables:
            named = {script.tables[name].original}
        else:
            lines = script.patterns[name].lines if name in script.patterns else []
            named = {
                each for line in lines for mention in line.mentions() for each in mention.names
            }
        pending += named - used
        used |= named
    return used


def _check_symbols(script: Script, slips: Slips) -> None:
    """An unclosed `<` or `{` runs on to the end of a later symbol."""
    segments = [
        segment for table in script.tables.values() for row in table.rows for segment in row
    ]
    symbols = set[str]().union(*(s.left for s in segments), *(s.right for s in segments))
    if odd := set(filter(_SWALLOWING.match, symbols)):
        for segment in segments:
            for symbol in sorted(odd.intersection(segment.left + segment.right)):
                label = f"is its `{symbol[0]}` unclosed? Write `\\{symbol[0]}` for the character"
                slips.add("symbol", f"`{symbol}` is read as one symbol", segment.span, label)
