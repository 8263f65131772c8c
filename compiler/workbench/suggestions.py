"""Entries for a new word, by analogy with the stems that a grammar has.

`burun : bur<I>n -> Noun` is a model: near its end, `u` is `<I>` on the lexical side. Every model is
tried on every lemma that the given forms allow. All these candidates go into the grammar at once,
each with a mark of its own, and those whose mark is on a path for every form are kept.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import log
from os.path import commonprefix
from typing import NamedTuple

import numpy as np

from fstlib import InputError
from fstlib.limits import check_length

from ..automata.continuations import shape
from ..automata.graph import Graph
from ..automata.matching import matching
from ..automata.routes import Routes
from ..automata.words import Words
from ..diagnostics import Report
from ..memory import Memory
from ..model import KEYS, Entry, Grammar, Lexicon, Symbols, Use
from ..source import Span
from .derivations import obeying, through
from .project import Draft

MAX_CANDIDATES = 3000
_SPREAD = 12  # of the costs that are shown: a tag costs 1, and a lemma that was not typed first 8
_OPEN = 2  # a lexicon with fewer stems is not added to, if there are others


class _Model(NamedTuple):
    """How the end of a lemma, `old` and then `kept` more letters, looks on the lexical side."""

    old: Symbols
    new: Symbols
    kept: int
    tags: Symbols
    homes: frozenset[tuple[str, object]]  # each lexicon that has the entry, with its continuation


@dataclass(frozen=True)
class Suggestion:
    """`text` goes into `lexicon`, beside the entry at `like`, which has `fellows` of its kind.

    `analyses` has one for each given form, and `others` are more forms that the entry gives.
    """

    text: str
    lexicon: str
    like: Span
    fellows: int
    analyses: tuple[str, ...]
    others: tuple[str, ...]


class _Candidate(NamedTuple):
    lemma: str
    model: _Model
    examples: list[tuple[str, Entry]]
    fellows: int


def suggest(draft: Draft, forms: Sequence[str], most: int = 5) -> list[Suggestion]:
    """The likeliest first. The first form is taken for the lemma, where that fits."""
    forms = [unicodedata.normalize("NFC", form.strip()) for form in forms]
    for form in forms:
        check_length(form)
    if not all(forms) or not forms:
        raise InputError("give at least one form, and no empty one")
    if not draft.network.grammar.lexicons:
        raise InputError("this grammar has no lexicon to add a word to")
    candidates = sorted(
        _candidates(draft.network, forms),
        key=lambda c: (not any(f.startswith(c.lemma) for f in forms), -c.fellows),
    )[:MAX_CANDIDATES]
    marks = [f"<new {number}>" for number in range(len(candidates))]
    grammar = _with(draft.grammar, candidates, marks, forms)
    network = Draft(grammar, draft.files, Report(), draft.max_states, Memory()).network
    numbers = np.full(len(network.alphabet), -1)
    numbers[[network.alphabet.numbers[mark] for mark in marks]] = range(len(marks))
    marked = numbers[network.columns.analysis]
    readings = [dict(_readings(network, marked, form)) for form in forms]

    def cost(number: int) -> float:
        candidate = candidates[number]
        tags = sum(len(each[number]) for each in readings) / len(forms) - len(candidate.lemma)
        return 8 * (candidate.lemma != forms[0]) + tags - log(candidate.fellows)

    fitting = sorted(set.intersection(*map(set, readings)), key=lambda n: (cost(n), n))
    found: dict[tuple[str, str], Suggestion] = {}
    for number in fitting[: 4 * most]:
        (lexicon, entry), *_ = candidates[number].examples
        text = _written(entry, candidates[number])
        likely = len(found) < most and cost(number) < cost(fitting[0]) + _SPREAD
        if text and likely and (text, lexicon) not in found:
            analyses = ("".join(s for s in each[number] if s != marks[number]) for each in readings)
            others = _other_forms(network, marked == number, forms)
            if others is None:
                continue
            if any(
                (s.lexicon, s.others) == (lexicon, others) != (lexicon, ()) for s in found.values()
            ):
                continue  # as far as can be seen, it does what a commoner kind of entry does
            found[text, lexicon] = Suggestion(
                text, lexicon, entry.span, candidates[number].fellows, tuple(analyses), others
            )
    return list(found.values())


def _is_letters(symbols: Symbols) -> bool:
    return all(len(symbol) == 1 and symbol.isalpha() for symbol in symbols)


def _models(grammar: Grammar) -> dict[_Model, list[list[tuple[str, Entry]]]]:
    """With the stems of each. In lexd, one stem may stand in several lexicons."""
    stems: dict[Span, list[tuple[str, Entry]]] = defaultdict(list)
    for name, lexicon in grammar.lexicons.items():
        for entry in lexicon.entries if name != KEYS or grammar.foreign else ():
            if (
                entry.analysis[:1] == entry.lexical[:1] != ()
                and not entry.uses
                and _is_letters(entry.analysis[:1])
            ):
                stems[entry.span].append((name, entry))
    models = defaultdict(list)
    for own in stems.values():
        analysis, lexical = (tuple(filter(None, side)) for side in own[0][1][:2])
        size = next((n for n, symbol in enumerate(analysis) if len(symbol) > 1), len(analysis))
        lemma, tags = analysis[:size], analysis[size:]
        start = len(commonprefix([lemma, lexical]))
        kept = len(commonprefix([lemma[start:][::-1], lexical[start:][::-1]]))
        old, new = lemma[start : len(lemma) - kept], lexical[start : len(lexical) - kept]
        if _is_letters(lemma):
            homes = frozenset((name, shape(entry.continuation)) for name, entry in own)
            models[_Model(old, new, kept, tags, homes)].append(own)
    sizes = Counter(own[0][0] for own in stems.values())
    wide = {m: own for m, own in models.items() if sizes[own[0][0][0]] >= _OPEN}
    return wide or models


def _lemmas(network: Words, forms: Sequence[str]) -> list[str]:
    """The forms, their starts, and those with one of the last letters as a rule may have had it."""
    shared = len(commonprefix(list(forms)))
    sizes = range(max(1, shared - 5), shared + 4)
    starts = sorted({form[:size] for form in forms for size in sizes})
    changes = _alternations(network)
    changed = [
        start[:at] + other + start[at + len(letter) :]
        for start in starts
        for at in range(max(1, len(start) - 3), len(start) + 1)
        for letter in ("", start[at : at + 1])
        for other in changes.get(letter, ())
    ]
    whole = dict.fromkeys([*forms, *starts, *changed])
    return [lemma for lemma in whole if re.fullmatch(r"[^\W\d_][\w'’\u0300-\u036f-]*", lemma)]


def _alternations(network: Words) -> dict[str, list[str]]:
    """For a letter or for nothing, the letters that share a lexical symbol with it."""
    surfaces: dict[int, set[str]] = defaultdict(set)
    for step in network.steps:
        for lexical, surface in step.stage.pairs if step.stage else ():
            own = (network.alphabet.spelt([side]) for side in (lexical, surface) if lexical)
            surfaces[lexical] |= {text for text in own if not text or _is_letters((text,))}
    found: dict[str, set[str]] = defaultdict(set)
    for own_letters in surfaces.values():
        for letter in own_letters:
            found[letter] |= own_letters - {letter, ""}
    return {letter: sorted(others) for letter, others in found.items()}


def _candidates(network: Words, forms: Sequence[str]) -> Iterator[_Candidate]:
    lemmas = _lemmas(network, forms)
    for model, stems in _models(network.grammar).items():
        for lemma in lemmas:
            end = len(lemma) - model.kept
            if end > len(model.old) and lemma[:end].endswith("".join(model.old)):
                closest = max(stems[:40], key=lambda own: _shared_end(own[0][1], lemma))
                if closest[0][1].analysis[0].isupper() == lemma[0].isupper():
                    yield _Candidate(lemma, model, closest, len(stems))


def _shared_end(entry: Entry, lemma: str) -> int:
    letters = "".join(symbol for symbol in entry.analysis if len(symbol) == 1)
    return len(commonprefix([letters[::-1], lemma[::-1]]))


def _with(
    grammar: Grammar, candidates: list[_Candidate], marks: list[str], forms: Sequence[str]
) -> Grammar:
    lexicons = {
        n: Lexicon(e.name, e.continuation, list(e.entries)) for n, e in grammar.lexicons.items()
    }
    for (lemma, model, examples, _), mark in zip(candidates, marks, strict=True):
        end = len(lemma) - model.kept
        lexical = *lemma[: end - len(model.old)], *model.new, *lemma[end:]
        for name, entry in examples:
            own = Entry((mark, *lemma, *model.tags), ("", *lexical), entry.span, entry.continuation)
            lexicons[name].entries.append(own)
    return replace(grammar, lexicons=lexicons, tests=[], filters=[])


def _readings(network: Words, marked: np.ndarray, form: str) -> Iterator[tuple[int, list[str]]]:
    """Each candidate that gives the form, with the symbols of its shortest analysis."""
    surface = network.surface
    known = surface.keeping(~network.columns.uses[Use.GUESS_ONLY][surface.input])
    graph = obeying(network, matching(known, known.output, [form], network.alphabet)).trimmed()
    routes, own = Routes(graph), marked[graph.input]
    for number in np.unique(own[own >= 0]).tolist():
        for path in routes.through(own == number, 1):
            symbols = network.columns.analysis[[label for label, _ in path]].tolist()
            yield (
                number,
                [network.alphabet.names[s] for s in symbols if 0 < s < network.alphabet.first_flag],
            )


def _other_forms(
    network: Words, marked: np.ndarray, given: Sequence[str]
) -> tuple[str, ...] | None:
    """None if the entry would let an archiphoneme of our language reach the surface."""
    restricted = network.columns.uses[Use.GUESS_ONLY] | network.columns.uses[Use.ANALYSIS_ONLY]
    words = network.words.keeping(~restricted[network.words.input])
    own: Graph = words.passing(marked[words.input])
    surface = obeying(network, through(own, network.steps)[-1])
    if not network.grammar.foreign and (surface.output >= network.alphabet.first_tag).any():
        return None
    paths = (
        surface.relabelled(surface.output, surface.output).minimal(network.max_states).shortest(12)
    )
    forms = dict.fromkeys(network.alphabet.spelt(symbol for _, symbol in path) for path in paths)
    return tuple(form for form in forms if form not in given)[:6]


def _written(example: Entry, candidate: _Candidate) -> str | None:
    """The example's own text, with the letters that it shares on both sides replaced."""
    model, lemma = candidate.model, candidate.lemma
    old = "".join(example.analysis)[: -len("".join(model.tags)) or None]
    (start, end), (new_start, new_end) = (
        (text[: len(text) - model.kept - len(model.old)], text[len(text) - model.kept :])
        for text in (old, lemma)
    )
    text = re.sub(
        r'\s+weight\s+[\d.]+|\s*"[^"]*"(?=\s*;)|\s+[#!].*(?<!;)$', "", example.span.text.strip()
    )
    side = rf"(^|(?<=:)\s*){re.escape(start)}" + (
        rf"([^\s:]*?){re.escape(end)}(?!\w)" if end else "()"
    )
    written, count = re.subn(side, lambda m: f"{m[1]}{new_start}{m[2]}{new_end}", text)
    return written if count else None
