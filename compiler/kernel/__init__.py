"""The hot loops of compiling, in Cython's pure-Python mode. They run only when compiled.

`product` runs rules over a lexicon, and `subsets` builds the tables for lookup in two passes. Both
take and give plain arrays, and work without the GIL. Each of their functions declares its error
value, or Cython would take the GIL after every call to look for an exception.
"""
