"""Score a model on labelled documents, or without one, cross-validate on them.

The figures are percentages. The row (all) counts every decision, and (mean) every label alike.
"""

from ...classification import cross_validate, evaluate
from ...classification.evaluation import FOLDS
from ...morphology import load
from .. import reporting
from ..program import Argument, Arguments, UsageError
from . import arguments

EXAMPLE = (
    "morph classify evaluate -g tr -m topics.mcls held-out.csv\n"
    "morph classify evaluate -g tr news/ --folds 5 --method linear"
)
_VALIDATING = (
    Argument("--folds", type=int, metavar="N", help=f"of cross-validation (default: {FOLDS})"),
    Argument("--seed", type=int, metavar="N", help="the same seed gives the same folds"),
    Argument("--fold-column", metavar="NAME", help="take each document's fold from this column"),
    *arguments.SETTINGS,
)
ARGUMENTS = (
    *arguments.LABELLED,
    Argument("-m", "--model", metavar="FILE", help=arguments.MODEL_HELP),
    *_VALIDATING,
    *reporting.ARGUMENTS,
)


def run(given: Arguments) -> int:
    examples = arguments.examples(given, given.fold_column)
    if given.model is not None:
        for each in _VALIDATING:
            if getattr(given, each.name) is not None:
                raise UsageError(f"{each.flags[0]} is for cross-validation, which takes no --model")
        report = evaluate(arguments.classifier(given), examples, progress=True)
    elif given.fold_column and (given.folds, given.seed) != (None, None):
        raise UsageError("--fold-column takes the place of --folds and --seed")
    else:
        report = cross_validate(
            load(given.grammar),
            examples,
            arguments.settings(given),
            folds=FOLDS if given.folds is None else given.folds,
            seed=given.seed or 0,
            progress=True,
        )
    return reporting.show(given, report, arguments.inputs(given))
