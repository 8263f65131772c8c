"""The formats that grammars for HFST and foma are written in, read as HFST 3.16 reads them.

`lexc` reads lexicons, whose forms `symbols` splits, and `twolc` two-level rules with the tests in
their comments (`pairtests`). `expressions` reads xfst's regular expressions, and `scripts` the
commands round them. `compiled` reads a transducer that another program made, and `paradigms` the
YAML tests. `sources` puts all these in their places in one grammar. Each is imported when needed.
"""
