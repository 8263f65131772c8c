"""Running the `test` lines of a grammar."""

import re
from dataclasses import replace

from fstlib import MorphError, Morphology

from ..automata.network import Network
from ..automata.words import Words
from ..diagnostics import Diagnostic, did_you_mean, listed
from ..model import Test, written

_SHOWN = 8


def run_test(test: Test, network: Words, morphology: Morphology | None) -> Diagnostic | None:
    """The failure of a test, if it fails. Without a `morphology`, only rules can be tested."""
    given = written(test.given)
    found: list[str]
    try:
        if test.kind == "surfaces" and isinstance(network, Network):
            found = _surfaces(test, network)
        elif morphology is None:
            return None
        elif test.kind == "paradigm":
            return _paradigm(test, morphology)
        elif test.kind == "forms":
            found = morphology.generate(given, exact=True)
        else:
            found = list(morphology.analyze(given, guess=test.kind == "analyses", exact=True))
    except MorphError as error:
        return Diagnostic("error", f"test failed: {error}", test.span)
    failure = _compared(test, found)
    if failure and morphology and test.kind != "surfaces":
        tags = morphology.facts.tag_names
        for tag in re.findall(r"<\w+>|[+^][^\W_]+", " ".join([given, *test.expected])):
            if tag not in tags and (hint := did_you_mean(tag, sorted(tags))):
                return replace(failure, notes=(f"no entry has the tag `{tag}`; {hint}",))
    return failure


def _paradigm(test: Test, morphology: Morphology) -> Diagnostic | None:
    given = written(test.given)
    found = morphology.generate(given, exact=True)
    open_ended = test.refused and not test.expected and set(found).isdisjoint(test.refused)
    if not open_ended and (failure := _compared(test, found)):
        return failure
    for form in *test.expected, *test.refused:
        if (given in morphology.analyze(form, exact=True)) != (form in test.expected):
            verdict = "lacks" if form in test.expected else "has"
            return Diagnostic("error", f"test failed: `{form}` {verdict} this analysis", test.span)
    return None


def _compared(test: Test, found: list[str]) -> Diagnostic | None:
    given = written(test.given)
    if set(found) == set(test.expected):
        return None
    missing = [each for each in test.expected if each not in found]
    extra = [each for each in found if each not in test.expected]
    parts = [
        f"{word}: {_shown(items)}"
        for word, items in (("missing", missing), ("not wanted", extra))
        if items
    ]
    message = f"test failed: `{given}` gives {_shown(found) if found else 'nothing'}"
    return Diagnostic("error", message, test.span, "; ".join(parts))


def _surfaces(test: Test, network: Network) -> list[str]:
    graph = network.surfaces(test.given)
    paths = (
        graph.relabelled(graph.output, graph.output)
        .minimal(network.max_states)
        .shortest(len(test.expected) + _SHOWN + 1)
    )
    return [network.alphabet.spelt(symbol for _, symbol in path) for path in paths]


def _shown(items: list[str]) -> str:
    return listed([*(f"`{item}`" for item in items[:_SHOWN]), *["more"] * (len(items) > _SHOWN)])
