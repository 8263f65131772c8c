"""The hot loops of tagging, in Cython's pure-Python mode. They run only when compiled.

`scanner` cuts text into sentences of `token`s, and `sentences` tags one. `lexicon` gives each word
its options, and a `Chooser` picks one for each: `crf` and `hmm` by a path through a `trellis`, with
the numbers of `weights`. `clues` and `learning` belong to the CRF. `matching` applies rules before
and after the choice, `lemmas` completes it, and `writing` prints it.
"""

from ...kernel import require_compiled

require_compiled(__path__[0], "token")
