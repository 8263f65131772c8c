"""Learn categories from labelled documents.

A table has its labels in a column. A text file's label is the name of its folder.
"""

import sys

from ...classification import train
from ...morphology import load
from .. import options
from ..program import Argument, Arguments
from . import arguments

EXAMPLE = (
    "morph classify train -g tr news/ -o topics.mcls\n"
    "morph classify train -g en wires.csv --separator , --method linear -o topics.mcls"
)
ARGUMENTS = (
    *arguments.LABELLED,
    Argument("-o", "--output", metavar="FILE", required=True, help="the model, as NAME.mcls"),
    *arguments.SETTINGS,
)


def run(given: Arguments) -> int:
    grammar, settings = load(given.grammar), arguments.settings(given)
    with options.output(given.output, arguments.inputs(given)) as file:
        model = train(grammar, arguments.examples(given), settings, progress=True)
        file.write(model.to_bytes())
    print(
        f"{given.output}: {len(model.labels):,} labels and {len(model.terms):,} terms, from "
        f"{model.documents:,} documents",
        file=sys.stderr,
    )
    return 0
