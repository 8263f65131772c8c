"""Sorting documents into categories by their lemmas.

`examples` takes the labels from documents, and `terms` turns a text into a vector of tf-idf.
`training` fits naive Bayes or a support vector machine with scikit-learn, as `settings` say. Either
comes down to a weight for each term and label, which is the `Model` that `models` saves. A
`Classifier` runs it with a grammar and numpy alone, and `evaluation` scores it.
"""

from .classifier import Classifier, Decision
from .evaluation import cross_validate, evaluate
from .examples import Example, labelled
from .models import METHODS, Model
from .settings import Settings
from .training import train

__all__ = [
    "METHODS",
    "Classifier",
    "Decision",
    "Example",
    "Model",
    "Settings",
    "cross_validate",
    "evaluate",
    "labelled",
    "train",
]
