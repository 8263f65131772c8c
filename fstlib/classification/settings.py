"""The choices that training takes. The defaults were chosen on the categories of Turkish news."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..errors import InputError
from .models import METHODS
from .terms import KINDS

FOCUS = {"bayes": 1.0, "linear": 0.5}


@dataclass(frozen=True)
class Settings:
    """`smoothing` is naive Bayes's alpha, and `cost` the linear model's C.

    Where each document has one label, a term's idf is multiplied by its concentration in labels to
    the power `focus`. The linear model then adds `blend` times naive Bayes's weights to its own,
    since the two err on different documents.

    A term must be in `min_documents` documents: by default 2, or 1 in a corpus of under 100.
    """

    method: str = "bayes"
    terms: Sequence[str] = ("lemmas", "words", "opening")
    min_documents: int | None = None
    smoothing: float = 0.03
    cost: float = 1.0
    blend: float = 0.05
    focus: float | None = None

    def __post_init__(self) -> None:
        if self.method not in METHODS:
            raise InputError(f"no method is named `{self.method}`; try {', '.join(METHODS)}")
        for kind in self._named or [""]:
            if kind not in KINDS:
                raise InputError(f"no kind of term is named `{kind}`; try {', '.join(KINDS)}")
        for name in "min_documents", "smoothing", "cost":
            if (value := getattr(self, name)) is not None and not 1e-9 <= value <= 1e9:
                raise InputError(f"`{name}` is {value}, and must be from 1e-9 to 1e9")
        for name in "blend", "focus":
            if not 0 <= (value := getattr(self, name) or 0) <= 1:
                raise InputError(f"`{name}` is {value}, and must be from 0 to 1")

    @property
    def kinds(self) -> tuple[str, ...]:
        return tuple(kind for kind in KINDS if kind in self._named)

    @property
    def _named(self) -> list[str]:
        given = self.terms.split(",") if isinstance(self.terms, str) else self.terms
        return [kind.strip() for kind in given]


DEFAULTS = Settings()
