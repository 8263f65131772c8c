"""The Pygments lexers. An installed Pygments finds them by their entry points."""

from typing import Any

from pygments import token, unistring
from pygments.lexer import RegexLexer, bygroups

from .syntaxes import LEXC, LEXD, MORPH, TWOLC, Region, Rule, Rules, Style

_TOKENS = {
    None: token.Text,
    Style.COMMENT: token.Comment.Single,
    Style.KEYWORD: token.Keyword,
    Style.OPERATOR: token.Operator,
    Style.BRACKET: token.Punctuation,
    Style.STRING: token.String.Double,
    Style.ESCAPE: token.String.Escape,
    Style.NUMBER: token.Number,
    Style.SPECIAL: token.Keyword.Constant,
    Style.NAME: token.Name.Class,
    Style.TAG: token.Name.Tag,
    Style.SYMBOL: token.Name.Constant,
}


def _states(rules: Rules, name: str = "root") -> dict[str, list[Any]]:
    """A state for these rules, and one for each region among them."""
    states: dict[str, list[Any]] = {name: []}
    for number, rule in enumerate(rules):
        if isinstance(rule, Region):
            states |= _states(rule.rules, inner := f"{name}.{number}")
            states[inner].insert(0, (rule.end, token.Text, "#pop"))
            states[name].append((*_matching(rule.begin), inner))
        else:
            states[name].append(_matching(rule))
    states[name] += [(r"\n|[^\S\n]+", token.Whitespace), (".", token.Text)]
    return states


def _matching(rule: Rule) -> tuple[str, Any]:
    pattern = rule.pattern.replace(r"\p{Lu}]", f"{unistring.Lu}]")
    tokens = [_TOKENS[style] for style in rule.styles]
    action = bygroups(*tokens) if len(tokens) > 1 else tokens[0]
    return pattern.replace(r"\p{Lu}", f"[{unistring.Lu}]"), action


class MorphLexer(RegexLexer):
    name, aliases, filenames = "Morph", ["morph"], ["*.morph"]
    tokens = _states(MORPH.rules)


class LexcLexer(RegexLexer):
    name, aliases, filenames = "lexc", ["lexc"], ["*.lexc"]
    tokens = _states(LEXC.rules)


class TwolcLexer(RegexLexer):
    name, aliases, filenames = "twolc", ["twolc", "twol"], ["*.twol", "*.twolc"]
    tokens = _states(TWOLC.rules)


class LexdLexer(RegexLexer):
    name, aliases, filenames = "lexd", ["lexd"], ["*.lexd"]
    tokens = _states(LEXD.rules)
