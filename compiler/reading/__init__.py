"""From source files to the grammar model.

`files` finds and decodes sources, and follows includes. `blocks` groups a file's lines by their
indentation and puts what they say into the `Grammar`. `lines` parses one line with Lark, by
`morph.lark`, so a mistake costs only its own line and one run finds them all. `forms` splits a
written form into symbols, and `hints` explains a syntax error. The packages `hfst` and `lexd` read
the formats of those programs, and `parsers` makes each reader's parser.
"""

from .files import read_grammar, shipped_source

__all__ = ["read_grammar", "shipped_source"]
