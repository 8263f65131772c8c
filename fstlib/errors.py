"""The exceptions of both packages. Their text is written for the user."""


class MorphError(Exception):
    """The base class of every error that the library raises on purpose."""

    def report(self, colour: bool) -> str:
        """What a command prints."""
        return f"error: {self}"


class GrammarFileError(MorphError):
    """A compiled grammar is missing, truncated, damaged or of another kind."""


class InputError(MorphError):
    """A file or a word cannot be read."""


class LimitError(MorphError):
    """One of the limits of `fstlib.limits` was passed."""


class UnsupportedError(MorphError):
    """The grammar cannot answer this kind of question."""
