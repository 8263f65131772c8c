"""From the grammar model to OpenFst transducers.

`patterns` writes out names and variables, `alphabet` numbers the symbols, and `regular` turns a
pattern into an automaton. `lexicons` builds the acceptor of all words. `pairs` finds the possible
pairs, `twolevel` compiles the rules over them, and `rewrites` compiles each rewrite rule; all end
as the dense tables of a `Stage`, which `stages` runs over the words. `transducers` reads analysis,
generation and segmentation off the result. `graph` moves automata between OpenFst and numpy.
"""
