"""The hot loops of compiling, in Cython's pure-Python mode. They run only when compiled.

An `Acceptor` is a minimal deterministic automaton, and `acceptors` has the operations on one. Rules
take thousands of small operations and a lexicon a few large ones, and OpenFst is several times too
slow at both. `determinising` and `minimising` do the work, and `numbering` has their hash tables.
`tries` gathers a lexicon's entries, `product` runs rules over the words, and `subsets` builds the
tables for lookup in two passes. Large jobs work without the GIL. Each function declares its error
value, or Cython would take the GIL after every call to look for an exception.
"""
