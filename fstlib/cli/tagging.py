"""The arguments that choose a tagger, for `tag` and `evaluate`."""

import sys

from ..morphology import load
from ..tagging import Tagger
from ..tagging.models import METHODS
from . import options
from .program import Argument, Arguments

ARGUMENTS = (
    options.GRAMMAR,
    Argument("--method", choices=METHODS, help="default: the model's, or crf"),
    Argument("-m", "--model", metavar="FILE", help="from `morph train` (default: the shipped one)"),
    Argument("--rules", metavar="FILE", help="from `morphc rules`; they overrule the method"),
    Argument(
        "--tagset",
        choices=("upos", "xpos"),
        help="where only one tag is shown (default: xpos, such as Penn's, if the model has it)",
    ),
    options.ENCODING,
)


def tagger(given: Arguments, close_calls: float = False) -> Tagger:
    made = Tagger(
        load(given.grammar),
        given.model,
        method=given.method,
        rules=given.rules,
        close_calls=close_calls,
        tagset=given.tagset,
    )
    if made.model is None and not (given.method or given.rules):
        print(
            "warning: no model ships for this grammar, so each word gets its first analysis; "
            "`morph train` makes a model",
            file=sys.stderr,
        )
    return made
