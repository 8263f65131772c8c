"""From a transducer to the tables that `fstlib.kernel` walks. docs/format.md describes their bytes.

`machine` gives a transducer the shape that both strategies want. `strategies` builds two-pass
tables where they fit the budget, and search tables where they do not. `characters` describes the
characters and flag diacritics, which all the tables of a grammar share.
"""
