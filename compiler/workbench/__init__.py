"""Tools for whoever writes a grammar.

A `Project` compiles sources again and again, each time only as far as they have changed, and gives
a `Draft`: the grammar and its automata, even if it has errors. The tools work on that. `why`
explains one item, with `derivations` for what works and `obstacles` and `reach` for what does not.
`coverage` and `suggestions` are named for their commands, and `changes` compares two compiled
grammars.
"""

from .project import Draft, Project

__all__ = ["Draft", "Project"]
