"""Pictures of a grammar.

`draw_rule`, `draw_lexicons` and `draw_word` each take a `Draft` and give a `Diagram`, which is
written as DOT or SVG. `automaton` joins a rule's tables, and `naming` puts the pairs of an arc in
the writer's own terms. Only SVG needs Graphviz.
"""

from .diagram import Diagram
from .lexicons import draw_lexicons
from .paths import draw_word
from .rules import draw_rule, rule_names

__all__ = ["Diagram", "draw_lexicons", "draw_rule", "draw_word", "rule_names"]
