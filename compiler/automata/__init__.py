"""From the grammar model to transducers.

`words` holds what every grammar has: an `alphabet`, and the acceptor of its `lexicons`, over
`labels`. `regular` turns a pattern into an automaton, `scopes` makes the tables of two-level rules,
`replacing` does replacement in context, and `stages` runs tables over the words.

`network` does all this for our language, with `patterns` and `expansion` to write out names,
`pairs` and `twolevel` for its rules, and `rewrites` and `constraints`. `cascade` does it for HFST's
formats, with `declarations` and `twolc` for rules, and `relations` and `algebra` for expressions.

`transducers` reads analysis, generation and segmentation off the result, and `readings` fits them
to typed input. `graph`, `arcs`, `routes` and `flags` work on any transducer.
"""
