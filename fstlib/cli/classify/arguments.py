"""The arguments that the subcommands share, and what they name."""

from collections.abc import Iterator

from ...classification import METHODS, Classifier, Example, Model, Settings, labelled
from ...classification.settings import DEFAULTS, FOCUS
from ...classification.terms import KINDS
from ...documents import files_in
from ...morphology import load
from .. import options, reading, reporting
from ..program import Argument, Arguments, UsageError

_PATHS = Argument(
    "paths", nargs="+", metavar="PATH", help="text files, folders, CSV, TSV, JSON Lines"
)
MODEL_HELP = "a model from `morph classify train`"

LABELLED = (
    _PATHS,
    options.GRAMMAR,
    Argument(
        "--label-column",
        metavar="NAME",
        help="default: label, labels, category or class, and for a text file its folder's name",
    ),
    Argument(
        "--separator", metavar="TEXT", help="what parts the labels of a document with several"
    ),
    *reading.ARGUMENTS,
)
SETTINGS = (
    Argument("--method", choices=METHODS, help="naive Bayes (the default), or a linear SVM"),
    Argument(
        "--terms",
        metavar="KINDS",
        help=f"any of {','.join(KINDS)} (default: {','.join(DEFAULTS.terms)})",
    ),
    Argument(
        "--min-documents",
        type=int,
        metavar="N",
        help="drop a term that is in fewer (default: 2, or 1 if there are under 100 documents)",
    ),
    Argument(
        "--smoothing",
        type=float,
        metavar="N",
        help=f"of naive Bayes (default: {DEFAULTS.smoothing})",
    ),
    Argument("--cost", type=float, metavar="N", help=f"C, of linear (default: {DEFAULTS.cost})"),
    Argument(
        "--blend",
        type=float,
        metavar="N",
        help=f"the share of naive Bayes's weights that linear adds (default: {DEFAULTS.blend})",
    ),
    Argument(
        "--focus",
        type=float,
        metavar="N",
        help="from 0 to 1, how far to favour the terms of few labels (default: "
        f"{FOCUS['bayes']} for bayes, {FOCUS['linear']} for linear)",
    ),
)
UNLABELLED = (
    _PATHS,
    options.GRAMMAR,
    Argument("-m", "--model", metavar="FILE", required=True, help=MODEL_HELP),
    *reading.ARGUMENTS,
    *reporting.ARGUMENTS,
)


def settings(given: Arguments) -> Settings:
    values = {each.name: getattr(given, each.name) for each in SETTINGS}
    chosen = Settings(**{name: value for name, value in values.items() if value is not None})
    for name in "cost", "blend":
        if values[name] is not None and chosen.method != "linear":
            raise UsageError(f"--{name} is for --method linear")
    return chosen


def examples(given: Arguments, fold_column: str | None = None) -> Iterator[Example]:
    read = reading.documents(given, given.paths)
    return labelled(read, given.label_column, separator=given.separator, fold_column=fold_column)


def classifier(given: Arguments) -> Classifier:
    return Classifier(load(given.grammar), Model.open(given.model))


def inputs(given: Arguments) -> list[str]:
    """The files that --output must not replace."""
    return [*files_in(given.paths), given.grammar, getattr(given, "model", None) or ""]
