"""Saying what is wrong with a line that does not parse, in the writer's terms."""

import re

from lark import UnexpectedInput, UnexpectedToken

from ..diagnostics import Fault, did_you_mean, listed
from ..source import Span

STATEMENTS = (
    *("set", "pattern", "default", "free", "rule", "rewrite"),
    *("lexicon", "forbid", "include", "facts", "test"),
)
_SHAPES = {
    "set": "write `set Name = { a b c }`",
    "pattern": "write `pattern Name = C V*`",
    "default": "write `default +:0 <A>:a`",
    "free": "write `free y:i`",
    "rule": 'write `rule "name"`, and the rule on indented lines below it',
    "rewrite": 'write `rewrite "name"`, then any of `optional`, `before` and `after`',
    "lexicon": "write `lexicon Name` or `lexicon Name -> Continuation`",
    "forbid": "write `forbid +Tag ... +Other`",
    "include": 'write `include "file.morph"`',
    "facts": "the facts go on indented lines below",
    "test": "write `test a -> b`, `test word <- analysis` or `test not word`",
    "where": "write `where X in { a b } and Y in { c d }`",
    "overrides": 'write `overrides "other rule"`',
}
_LINE_SHAPES = {
    "rule_line": "write `a:b <=> Left _ Right`, with one `_` and spaces round it",
    "rewrite_line": "write `a -> b / Left _ Right`, with spaces round `->`, `/` and `_`",
    "lexicon_line": "write `analysis : lexical -> Continuation`, and quote a form that has a space",
    "fact_line": "write `fact = value`",
}
_CLOSERS = {"RBRACE": "}", "RSQB": "]", "RPAR": ")"}


def explain(error: UnexpectedInput, line: Span, kind: str) -> Fault:
    text = line.text
    first = text.split()[0]
    if kind == "statement" and first not in STATEMENTS:
        otherwise = "indent it if it belongs to the statement above"
        span = line._replace(end=line.start + len(first))
        return Fault(
            f"no statement starts with `{first[:40]}`",
            span,
            did_you_mean(first, STATEMENTS, otherwise),
        )
    shape = _SHAPES[first] if first in _SHAPES and kind == "statement" else _LINE_SHAPES[kind]
    if first in ("test", "where", "overrides") and kind != "fact_line":
        shape = _SHAPES[first]
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        end = line.start + (error.token.end_pos or len(text))
        closers = [
            f"`{closer}`" for name, closer in _CLOSERS.items() if name in (error.accepts or ())
        ]
        label = f"{listed(closers, 'or')} is missing" if closers else shape
        return Fault("this line ends too early", Span(line.source, end, end + 1), label)
    position = error.pos_in_stream or 0
    word = re.split(r"\s", text[position:])[0]
    span = Span(line.source, line.start + position, line.start + position + len(word))
    if word.startswith('"') and '"' not in text[position + 1 :]:
        return Fault("this quote is never closed", span, 'a quote as text is written """"')
    if re.search("[“”„]", text):
        shape = 'quotes must be straight ones, "like these"'
    elif re.search(r"(?<!\S)!\s", text):
        shape = "a comment starts with `#`"
    elif word.startswith(";"):
        shape = "no line ends with a semicolon"
    return Fault(f"`{word[:40]}` is not understood here", span, shape)


def objection(word: str, bare: str) -> str:
    """Why a word of a pattern is a likely slip. `bare` is its part that is not quoted."""
    if any(letter.isupper() for letter in bare):
        if re.match(r"[+^][A-Z]\w", word):
            return "rules see the lexical form, which has no tags"
        return "a name needs a space before it, and a capital letter needs quotes"
    if re.match(r"%[^\w\s]", bare):
        return 'no character needs an escape; the character % is written "%"'
    if "|" in bare:
        return 'write alternatives as { a, b }, and the character as "|"'
    if bare.endswith(";"):
        return 'no line ends with a semicolon; the character is written ";"'
    if re.search("[“”„]", bare):
        return 'quotes must be straight ones, "like these"'
    if "_" in bare or ".#." in bare:
        return "`_` and `.#.` need a space on each side, or quotes if they are text"
    return ""
