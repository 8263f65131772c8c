"""Removing the words whose analysis has a pattern that `forbid` names."""

from collections.abc import Mapping

from ..diagnostics import Fault, Report, did_you_mean
from ..source import Span
from .alphabet import END, OTHER, Alphabet
from .budget import growing
from .graph import Graph
from .patterns import Expanded, Leaf
from .regular import Automata, Table, bits, dense, fold, mask_of
from .stages import Stage


def constraints(
    words: Graph,
    forbidden: Mapping[Span, Expanded],
    alphabet: Alphabet,
    report: Report,
    max_states: int,
) -> tuple[Graph, dict[Span, Stage]]:
    """The words that pass, and each constraint alone. The outputs of `words` are their analyses."""
    symbols = range(OTHER, alphabet.first_flag)
    stage = Stage.over([(symbol, symbol) for symbol in symbols], [], alphabet, max_states)
    tables, stages = [], {}
    for span, pattern in forbidden.items():
        try:
            with growing("this constraint", span, max_states):
                tables.append(_table(pattern, symbols, alphabet, max_states))
                stages[span] = stage.with_tables(tables[-1:])
        except Fault as fault:
            report.add(fault.diagnostic)
        if not report.errors and not stage.with_tables(tables[-1:]).has(words, accepted=False):
            report.warning("this constraint removes no word", span)
    kept = stage.with_tables(tables).select(words, accepted=True).trimmed() if tables else words
    return kept, stages


def _table(pattern: Expanded, symbols: range, alphabet: Alphabet, max_states: int) -> Table:
    every, edge = mask_of(symbols), 1 << END

    def leaf_mask(leaf: Leaf) -> int:
        if leaf.paired:
            raise Fault("a constraint has tags and letters, not pairs", leaf.span)
        if leaf.lexical is None:
            return every
        if leaf.lexical not in alphabet.numbers:
            hint = did_you_mean(leaf.lexical, alphabet.names[alphabet.first_tag :])
            raise Fault(f"no entry has `{leaf.lexical}` in its analysis", leaf.span, hint)
        return 1 << alphabet.numbers[leaf.lexical]

    anything = "repetition", (every | edge,)
    containing = "sequence", (anything, fold(pattern, leaf_mask, edge), anything)
    return dense(
        Automata(bits, max_states).of(("difference", (anything, containing))), symbols, END
    )
