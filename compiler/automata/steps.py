"""The steps from the lexical level to the surface, for whoever follows one word through them."""

from collections.abc import Callable
from dataclasses import dataclass

from ..source import Span
from .alphabet import END
from .graph import Graph
from .pairs import PairSet
from .scopes import TwoLevel
from .stages import Stage


@dataclass(frozen=True, eq=False)
class Step:
    """Two-level rules, which have `rules` and `pairs`; a rewrite rule; or else a `relation`.

    `given` are all the words as they reach it.
    """

    title: str
    span: Span | None
    given: Graph
    stage: Stage | None = None
    rules: TwoLevel | None = None
    pairs: PairSet | None = None
    relation: Callable[[Graph], Graph] | None = None

    def framed(self, words: Graph) -> Graph:
        """As its stage takes them."""
        return words.framed(END) if self.pairs and not self.pairs.edge else words

    def apply(self, words: Graph) -> Graph:
        if self.stage:
            return self.stage.apply(self.framed(words))
        assert self.relation is not None
        return self.relation(words)
