"""Parsing one line into the parts of the model that it states."""

import re
from typing import Any, Literal, NamedTuple, get_args

from lark import Token, UnexpectedInput
from lark.exceptions import VisitError
from lark.tree import Meta
from lark.visitors import Transformer_NonRecursive, v_args

from .. import model
from ..diagnostics import Fault
from ..limits import MAX_NESTING
from ..model import Choice, Context, Entry, Name, Pattern, Sequence, Symbols, Text, Use, Variable
from ..source import Span
from . import hints
from .forms import analysis_symbols, bare_part, lexical_symbols, unquoted, weight_of
from .parsers import parser

LineKind = Literal["statement", "rule_line", "rewrite_line", "lexicon_line", "fact_line"]
_STARTS = get_args(LineKind)


class Line(NamedTuple):
    """A line that is no whole part of the model: its rule in morph.lark, and its parts."""

    kind: str
    parts: list[Any]
    span: Span


def parse(span: Span, kind: LineKind) -> Any:
    """A `Line`, `Entry` or `Fact`. Raises a `Fault` if the line cannot be read."""
    depth = 0
    for bracket in re.findall(r'"[^"\n]*"|\s#.*|[][(){}]', span.text):
        depth += (bracket in "[({") - (bracket in "])}")
        if depth > MAX_NESTING:
            raise Fault(f"brackets are nested deeper than MAX_NESTING, {MAX_NESTING} levels", span)
    try:
        tree = parser(__file__, "morph.lark", *_STARTS, positions=True).parse(span.text, start=kind)
    except UnexpectedInput as error:
        raise hints.explain(error, span, kind) from None
    try:
        return _Builder(span).transform(tree)
    except VisitError as error:
        raise error.orig_exc from None


def sides(analysis: str | None, lexical: str | None, span: Span) -> tuple[Symbols, Symbols]:
    return (
        () if analysis in (None, "0") else analysis_symbols(str(analysis), span),
        () if lexical in (None, "0") else lexical_symbols(str(lexical), span),
    )


def zero_as_nothing(pattern: Pattern) -> Pattern:
    """For the places where `0` is no digit: a side, a variable's value, or a choice of those."""
    if isinstance(pattern, Text) and pattern.span.text == "0":
        return Text((), (), pattern.span)
    if isinstance(pattern, Choice):
        return Choice(tuple(map(zero_as_nothing, pattern.items)), pattern.span)
    return pattern


@v_args(meta=True)
class _Builder(Transformer_NonRecursive[Token, Any]):
    """Each method builds what its rule of morph.lark states."""

    def __init__(self, line: Span) -> None:
        super().__init__()
        self._line = line

    def _span(self, place: Meta | Token) -> Span:
        source, start, _ = self._line
        return Span(source, start + (place.start_pos or 0), start + (place.end_pos or 0))

    def _name(self, token: Token) -> Name:
        return Name(unquoted(token), self._span(token))

    def __default__(self, data: str, children: list[Any], meta: Meta) -> Line:
        parts = [self._name(part) if isinstance(part, Token) else part for part in children]
        return Line(str(data), parts, self._line)

    # Patterns

    def word(self, meta: Meta, children: list[Token]) -> Pattern:
        word, span = str(children[0]), self._span(meta)
        if word[0].isupper():
            return Name(word, span)
        objection = hints.objection(word, bare_part(word))
        return Text(lexical_symbols(word, span), analysis_symbols(word, span), span, objection)

    def name(self, meta: Meta, children: list[Token]) -> Name:
        return self._name(children[0])

    def anything(self, meta: Meta, children: list[Token]) -> Pattern:
        return model.Anything(self._span(meta))

    def edge(self, meta: Meta, children: list[Token]) -> Pattern:
        return model.Edge(self._span(meta))

    def distance(self, meta: Meta, children: list[Token]) -> Pattern:
        return model.Repetition(model.Anything(self._span(meta)), self._span(meta))

    def pair(self, meta: Meta, children: list[Pattern]) -> Pattern:
        lexical, surface = map(zero_as_nothing, children)
        return model.Pair(lexical, surface, self._span(meta))

    def lexical_side(self, meta: Meta, children: list[Pattern]) -> Any:
        return self.pair(meta, [children[0], model.Anything(self._span(meta))])

    def surface_side(self, meta: Meta, children: list[Pattern]) -> Any:
        return self.pair(meta, [model.Anything(self._span(meta)), children[0]])

    def sequence(self, meta: Meta, children: list[Pattern]) -> Pattern:
        return Sequence(tuple(children), self._span(meta))

    def group(self, meta: Meta, children: list[Pattern]) -> Pattern:
        return Sequence(tuple(children), self._span(meta))

    def optional(self, meta: Meta, children: list[Pattern]) -> Pattern:
        return Choice((children[0], Sequence((), self._span(meta))), self._span(meta))

    def repetition(self, meta: Meta, children: list[Pattern]) -> Pattern:
        item = children[0]
        return (
            item if isinstance(item, model.Repetition) else model.Repetition(item, self._span(meta))
        )

    def difference(self, meta: Meta, children: list[Pattern]) -> Pattern:
        return model.Difference(tuple(children), self._span(meta))

    def choice(self, meta: Meta, children: list[Pattern | Token]) -> Pattern:
        options = tuple(child for child in children if not isinstance(child, Token))
        if len(children) == 1 and isinstance(options[0], model.Difference):
            raise Fault(
                "this `-` could be a hyphen or a difference",
                options[0].span,
                'write "-" for the hyphen, or put [ ] round the difference',
            )
        if len(children) == 1 and isinstance(options[0], Sequence):
            options = options[0].items if len(options[0].items) > 1 else options
        return Choice(options, self._span(meta))

    # Rules

    def context(self, meta: Meta, children: list[Any]) -> Context:
        left, place, right = children
        empty = Sequence((), self._span(place))
        return Context(left or empty, right or empty)

    def variable(self, meta: Meta, children: list[Any]) -> Variable:
        return Variable(self._name(children[0]), zero_as_nothing(children[1]))

    # Entries

    def weight(self, meta: Meta, children: list[Token]) -> float:
        return weight_of(children[0], self._span(children[0]))

    def options(self, meta: Meta, children: list[float | Token]) -> tuple[float, frozenset[Use]]:
        weights = [child for child in children if isinstance(child, float)]
        if len(weights) > 1:
            raise Fault("an entry has one weight", self._span(meta))
        return sum(weights), frozenset(Use(use) for use in children if isinstance(use, Token))

    def one_form(self, meta: Meta, children: list[Any]) -> Any:
        return self.two_forms(meta, [children[0], *children])

    def no_form(self, meta: Meta, children: list[Any]) -> Any:
        return self.two_forms(meta, [None, None, *children])

    def two_forms(self, meta: Meta, children: list[Any]) -> Entry:
        analysis, lexical, continuation, (weight, uses) = children
        span = self._span(meta)
        return Entry(*sides(analysis, lexical, span), span, continuation, weight, uses)

    def match(self, meta: Meta, children: list[Any]) -> Entry:
        pattern, continuation, (weight, uses) = children
        return Entry((), (), self._span(meta), continuation, weight, uses, pattern)

    # Tests and facts

    def forms(self, meta: Meta, children: list[Token]) -> Line:
        return Line("forms", [str(children[0]), _list(children[1:])], self._span(meta))

    def analyses(self, meta: Meta, children: list[Token]) -> Line:
        return Line("analyses", [str(children[0]), _list(children[1:])], self._span(meta))

    def unknown(self, meta: Meta, children: list[Token]) -> Line:
        return Line("unknown", ["", _list(children)], self._span(meta))

    def fact_line(self, meta: Meta, children: list[Any]) -> model.Fact:
        key, *subjects = children[0].parts
        return model.Fact(key, tuple(subjects), tuple(map(self._name, children[1:])))


def _list(forms: list[Token]) -> tuple[str, ...]:
    """Forms that are separated by spaces, with or without commas."""
    inner = [form.removesuffix(",") for form in forms[:-1]]
    return tuple(unquoted(form) for form in (*inner, *forms[-1:]) if form)
