"""Reading a twolc file."""

import re
from collections.abc import Iterator
from itertools import product
from math import inf, prod
from typing import Any

from lark import Token

from ... import model
from ...diagnostics import Diagnostic, Fault, Report
from ...limits import MAX_EXPANSION, MAX_NESTING
from ...model import Choice, Context, Name, Operation, Operator, Pattern, RuleFile, Sequence, Text
from ...source import Source, Span
from ..parsers import parsed, parser, too_deep
from .pairtests import pair_tests
from .symbols import unescaped

_WORDS = {
    "_SEMICOLON": "`;`",
    "_PLACE": "`_`",
    "ARROW": "an arrow such as `<=>`",
    "LONG_ARROW": "an arrow such as `<==>`",
    "_EQUALS": "`=`",
    "_IN": "`in`",
    "_CLOSE": "`]`",
    "_CLOSE_BRACE": "`}`",
    "_CLOSE_OPTION": "`)`",
    "NAME": "a rule's name in quotes",
    "_RULES": "`Rules`",
    "PAIR": "a symbol, with % before a special character",
}
_PREFIXES = {"~": "complement", "\\": "other", "$": "containing", "$.": "containing once"}
_SIDES = re.compile(r"((?:%.|[^:])*)(:?)(.*)", re.DOTALL)
_QUOTES = re.compile(r'%.|![^\n]*|("[^"\n]*"|")')


def read_twolc(source: Source, report: Report) -> RuleFile:
    whole = Span(source, 0, len(source.text))
    text = _without_stray_quotes(source, report)
    tree = parsed(parser(__file__, "twolc.lark", "start"), "start", whole, _WORDS, text)
    reader = _Reader(source)
    for section in tree.children:
        try:
            getattr(reader, section.data)(*section.children)
        except Fault as fault:
            report.add(fault.diagnostic)
    report.summarised(reader.odd_spaces, "no-break space")
    reader.file.tests = list(pair_tests(source, reader.symbols))
    return reader.file


def _without_stray_quotes(source: Source, report: Report) -> str:
    """HFST passes over a quote that has no partner. Here a name must also end on its line."""
    text = source.text
    for found in _QUOTES.finditer(text):
        span = Span(source, *found.span())
        if found[1] == '"':
            label = 'a rule\'s name is "in quotes", and a quote as a symbol is %"'
            if any(later[1] for later in _QUOTES.finditer(text, found.end())):
                raise Fault("this quote is not closed on its line", span, label)
            report.warning("this stray quote is passed over", span, label)
            text = f"{text[: span.start]} {text[span.end :]}"
        elif found[1] and re.search(r"[=>] .*_.*; *\"$", found[1]):
            report.warning("this name holds a whole rule", span, "is a quote out of place?")
    return text


class _Reader:
    """A public method takes the parts of the rule of twolc.lark that it is named after."""

    def __init__(self, source: Source) -> None:
        self.file = RuleFile(Span(source, 0, 0))
        self.symbols: set[str] = set()
        self.odd_spaces: list[Diagnostic] = []
        self._source = source
        self._span = self.file.span  # of the latest token

    def alphabet(self, *pairs: Token) -> None:
        self.file.alphabet += map(self._pair, pairs)

    def diacritics(self, *symbols: Token) -> None:
        self.file.diacritics += map(self._name, symbols)

    def variables(self, *_: Token) -> None:
        """`where` needs no declaration."""

    def sets(self, *sets: Any) -> None:
        for each in sets:
            name, *members = each.children
            self.file.sets[self._name(name).name] = self._values(members)

    def definitions(self, *definitions: Any) -> None:
        for each in definitions:
            name, expression = each.children
            self.file.definitions.append(model.Definition(self._name(name), self._read(expression)))

    def rule(self, name: Token, centre: Any, contexts: Any, exceptions: Any, where: Any) -> None:
        expression, arrow = centre.children
        whole = arrow.type == "LONG_ARROW"
        pattern = self._read(expression)
        if not whole and any(isinstance(part, _NO_CENTRE) for part in model.parts(pattern)):
            label = "write a longer centre as `<[ a:b c:d ]> <==>`"
            raise Fault("a centre is one pair, or a choice of pairs", self._at(arrow), label)
        environment = model.Environment(self._contexts(contexts), self._contexts(exceptions))
        for block in where.children if where else ():
            environment.variables += self._block(*block.children)
        operator = Operator(arrow.replace("==", "="))
        self.file.rules.append(
            model.Rule(name[1:-1], self._at(name), pattern, operator, environment, whole=whole)
        )

    def _contexts(self, contexts: Any) -> list[Context]:
        return [
            Context(*map(self._read, c.children)) for c in (contexts.children if contexts else ())
        ]

    def _block(self, *parts: Any) -> Iterator[tuple[model.Variable, ...]]:
        """The groups of variables that range in step."""
        *variables, matcher = parts
        names = [self._name(variable.children[0]) for variable in variables]
        columns = [self._values(variable.children[1:]) for variable in variables]
        if matcher == "matched" and len(set(map(len, columns))) > 1:
            sizes = ", ".join(
                f"`{n.name}` has {len(c)}" for n, c in zip(names, columns, strict=True)
            )
            raise Fault("matched variables need as many values each", self._at(matcher), sizes)
        if matcher == "mixed":
            if prod(map(len, columns)) > MAX_EXPANSION:
                limit = f"MAX_EXPANSION, {MAX_EXPANSION:,}"
                raise Fault(f"these variables have more choices than {limit}", self._at(matcher))
            rows = [
                row[::-1]
                for row in product(*(range(len(column)) for column in reversed(columns)))
                if len(set(row)) == len(row)
            ]
            columns = [tuple(c[row[n]] for row in rows) for n, c in enumerate(columns)]
        own = [model.Variable(n, Choice(c, n.span)) for n, c in zip(names, columns, strict=True)]
        yield from [tuple(own)] if matcher in ("matched", "mixed") and own else zip(own)

    def _values(self, tokens: list[Any]) -> tuple[Pattern, ...]:
        """A set stands for its members."""
        values: list[Pattern] = []
        for token in tokens:
            value = self._pair(token)
            if isinstance(value, model.Pair):
                raise Fault("a symbol is wanted here, and not a pair", value.span)
            values += (
                self.file.sets.get(value.name, [value]) if isinstance(value, Name) else [value]
            )
        return tuple(values)

    def _name(self, token: Token) -> Name:
        name = self._pair(token)
        if isinstance(name, Text) and name.symbols:
            return Name(name.symbols[0], name.span)
        if not isinstance(name, Name):
            raise Fault(f"`{token}` cannot be a name", self._at(token))
        return name

    def _at(self, token: Token) -> Span:
        self._span = Span(self._source, token.start_pos or 0, token.end_pos or 0)
        return self._span

    def _pair(self, token: Token) -> Pattern:
        span = self._at(token)
        if "\xa0" in token.replace("%\xa0", ""):
            message = "a no-break space is part of this symbol"
            self.odd_spaces.append(Diagnostic("warning", message, span, "type a plain space"))
        lexical, colon, surface = _SIDES.findall(token)[0] if ":" in token else (str(token), "", "")
        if not colon:
            return self._side(lexical, span)
        return model.Pair(self._side(lexical, span), self._side(surface, span), span)

    def _side(self, text: str, span: Span) -> Pattern:
        match text:
            case "" | "?":
                return model.Anything(span)
            case "0":
                return Text((), (), span)
            case ".#.":
                return model.Edge(span)
            case "%#":
                return Text(("#",), ("#",), span)
        symbol = unescaped(text)
        self.symbols.add(symbol)
        return Name(symbol, span)

    def _read(self, tree: Any, depth: int = 0) -> Pattern:
        if isinstance(tree, Token):
            return self._pair(tree)
        if depth > 2 * MAX_NESTING:
            raise too_deep(self._span)
        kind, children = tree.data, tree.children
        if kind == "expression":
            return self._joined(children, depth)
        if kind == "prefix":
            item = self._read(children[1], depth + 1)
            return Operation(_PREFIXES[children[0]], (item,), item.span)
        if kind == "postfix":
            item, mark = self._read(children[0], depth + 1), children[1]
            numbers = [float(n) for n in re.findall(r"\d+", mark)] or [mark == "+", inf]
            return Operation("power", (item,), self._at(mark), (numbers[0], numbers[-1]))
        items = tuple(self._read(child, depth + 1) for child in children)
        span = items[0].span if items else self._span
        if kind == "option":
            return Choice((*items, Sequence((), span)), span)
        if kind == "ignoring":
            return Operation("ignoring", items, span)
        return items[0] if len(items) == 1 else Sequence(items, span)

    def _joined(self, children: list[Any], depth: int) -> Pattern:
        """`|`, `&` and `-` have one precedence, and join to the left."""
        items = [self._read(children[0], depth + 1)]
        span = items[0].span
        for index in range(1, len(children), 2):
            operator = children[index]
            items.append(self._read(children[index + 1], depth + 1))
            if children[index + 2 : index + 3] != [operator]:
                depth += 2
                if operator == "&":
                    items = [Operation("intersection", tuple(items), span)]
                else:
                    items = [(Choice if operator == "|" else model.Difference)(tuple(items), span)]
        return items[0]


_NO_CENTRE = Sequence, Operation, model.Difference
