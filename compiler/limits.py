"""The limits on a grammar. Each is far above real use, and passing one names it in a message."""

MAX_NESTING = 200
"""Levels of brackets, of names defined by names, and of includes."""

MAX_STATES = 5_000_000
"""States of any automaton on the way, unless `--max-states` gives another budget."""

STATE_SHARES = 50
"""One share of that budget is what a rule may have, and what determinising may add."""

MAX_EXPANSION = 1_000_000
"""Symbols in all patterns together, once names and variables are written out."""

MAX_CHOICES = 10_000
"""Alternatives in one test of a tagger's rule, once `&` and `!` are multiplied out."""

MAX_WEIGHT = 1e6
"""The weight of one entry or expression."""

MAX_SYMBOLS = 65_000
"""Distinct characters and tags."""

MAX_SOURCE_BYTES = 256 << 20
"""Bytes in one source file."""

MAX_TWO_PASS_BYTES = 48 << 20
"""Bytes of one direction's two-pass tables. Past it nothing fails: that direction is searched."""
