"""Give each document its label.

The score is naive Bayes's probability, or the linear model's margin. `known` counts the document's
terms that the model knows: with none, the label is only a guess.
"""

from .. import reading, reporting
from ..program import Arguments
from . import arguments

EXAMPLE = "morph classify predict -g tr -m topics.mcls inbox/ -o labels.csv"
ARGUMENTS = arguments.UNLABELLED


def run(given: Arguments) -> int:
    documents = reading.documents(given, given.paths)
    report = arguments.classifier(given).predict(documents, progress=True)
    return reporting.show(given, report, arguments.inputs(given))
