"""A rewrite rule as a stage: leftmost, longest replacement."""

from collections.abc import Sequence

from ..diagnostics import Fault
from ..kernel.acceptor import Acceptor
from ..kernel.acceptors import one_of
from ..model import Rewrite
from .alphabet import END, Alphabet
from .expansion import Instance
from .labels import Labels
from .patterns import Expanded, Leaf, alternatives, leaves
from .regular import Automata, Place, Term, bits, dense, fold, mask_of
from .replacing import Change, Replacer
from .stages import Stage


def compile_rewrite(
    rewrite: Rewrite,
    instances: Sequence[Instance],
    alphabet: Alphabet,
    symbols: Sequence[int],
    max_states: int,
) -> Stage:
    """`symbols` are those that a word may hold."""
    labels, every = Labels(alphabet), mask_of(symbols)
    automata = Automata(lambda mask: labels.identities(bits(mask)), max_states)

    def term(pattern: Expanded, capitals: bool = True) -> Term:
        def leaf_mask(leaf: Leaf) -> int:
            if leaf.paired:
                raise Fault(
                    "a rewrite rule has symbols, not pairs", leaf.span, 'a colon is written ":"'
                )
            if leaf.lexical is None:
                return every
            return mask_of(alphabet.with_capitals(leaf.lexical)[: None if capitals else 1])

        return fold(pattern, leaf_mask, 1 << END)

    targets = [automata.of(term(each.centre, False)) for each in instances]
    _check_targets(rewrite, targets, labels.pair(END, END))
    changes = []
    for target, instance in zip(targets, instances, strict=True):
        deleting = {n: [labels.pair(labels.sides[n][0], 0)] for n in target.labels()}
        writing = automata.union(
            automata.sequence(*(one_of([labels["", str(leaf.lexical)]]) for leaf in row))
            for row in _replacements(rewrite, instance)
        )
        place, frame = Place.of(instance.surroundings, term), (every, 1 << END)
        contexts, exceptions = (
            [
                (
                    automata.side(left, place.skipped, frame, True),
                    automata.side(right, place.skipped, frame, False),
                )
                for left, right in each
            ]
            for each in (place.contexts, place.exceptions)
        )
        mapping = automata.sequence(automata.mapped(target, deleting), writing)
        changes.append(Change(mapping, contexts, exceptions))
    relation = Replacer(changes, symbols, labels, automata, "longest").relation(rewrite.optional)
    used = sorted(relation.labels(), key=labels.sides.__getitem__)
    return Stage.over(
        [labels.sides[n] for n in used], [dense(relation, used)], alphabet, max_states
    )


def _check_targets(rewrite: Rewrite, targets: list[Acceptor], edge: int) -> None:
    if any(edge in target.labels() for target in targets):
        raise Fault("the edge of the word belongs in the context", rewrite.target.span)
    if any(target.accepts_empty_string for target in targets) and any(
        map(Acceptor.labels, targets)
    ):
        raise Fault(
            "this matches both symbols and nothing",
            rewrite.target.span,
            "an insertion needs a rule of its own",
        )


def _replacements(rewrite: Rewrite, instance: Instance) -> list[tuple[Leaf, ...]]:
    assert instance.replacement is not None
    rows = alternatives(instance.replacement)
    if not rows or any(
        leaf.paired or leaf.lexical is None for leaf in leaves(instance.replacement)
    ):
        raise Fault(
            "a replacement is some symbols, `0`, or a choice of those", rewrite.replacement.span
        )
    return rows
