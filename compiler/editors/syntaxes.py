r"""The rules that colour each format.

A rule matches within one line, and the first rule that matches wins. Text that no rule matches is
plain. The expressions mean the same to Python and to Oniguruma, but for `\p{Lu}`, a capital.
"""

from enum import Enum
from typing import NamedTuple


class Style(Enum):
    """By its TextMate scope."""

    COMMENT = "comment.line"
    KEYWORD = "keyword.control"
    OPERATOR = "keyword.operator"
    BRACKET = "punctuation.section"
    STRING = "string.quoted.double"
    ESCAPE = "constant.character.escape"
    NUMBER = "constant.numeric"
    SPECIAL = "constant.language"
    NAME = "entity.name.type"
    TAG = "entity.name.tag"
    SYMBOL = "variable.other.constant"


class Rule(NamedTuple):
    """With several styles, each is that of a group, and the groups cover the match."""

    pattern: str
    styles: tuple[Style | None, ...]


class Region(NamedTuple):
    """`end` looks ahead, and takes no text."""

    begin: Rule
    end: str
    rules: "Rules"


Rules = tuple[Rule | Region, ...]


class Syntax(NamedTuple):
    name: str
    endings: tuple[str, ...]
    rules: Rules


def _rule(pattern: str, *styles: Style | None) -> Rule:
    return Rule(pattern, styles)


def _words(words: str) -> str:
    return rf"(?<!\S)(?:{words.replace(' ', '|')})(?!\S)"


S = Style

# .morph

_COMMENT = _rule(r"(?<!\S)#.*", S.COMMENT)
_TEXT = _COMMENT, _rule(r'"(?:[^"\n]|"")*"', S.STRING), _rule(r"<\w+>", S.SYMBOL)
_TAG = _rule(r"[+^][^\W_]+", S.TAG)
_WORD = _rule(r"\w+", None)
_ARROW = _rule(_words("-> <- ="), S.OPERATOR)
_OPTIONS = (
    _rule(r"(?<!\S)(weight)([ \t]+)([\d.]+)", S.KEYWORD, None, S.NUMBER),
    _rule(_words("analysis-only guess-only"), S.KEYWORD),
)
_PATTERN = (
    *_TEXT,
    _rule(r"\.#\.|\.\.\.|\?|(?<!\w)[0_](?!\w)", S.SPECIAL),
    _rule(r"<=>|/<=|<=|=>|->|[:*]|(?<!\S)[-/=](?!\S)", S.OPERATOR),
    _rule(r"[\[\](){},]", S.BRACKET),
    _rule(r"\p{Lu}\w*", S.NAME),
    _WORD,
)
_CHECK = _rule(r"(?<=test )not(?= +(?!->|<-)\S)", S.KEYWORD), *_TEXT, _ARROW, _TAG, _WORD
_NO_ENTRY = r"(?=[ \t]+(?!->\s|:\s|#|weight\s+\d|guess-only|analysis-only)\S)"
_TEST = Region(_rule(rf"^([ \t]+)(test){_NO_ENTRY}", None, S.KEYWORD), "$", _CHECK)
_ENTRY = (
    _TEST,
    Region(_rule(rf"^([ \t]+)(match){_NO_ENTRY}", None, S.KEYWORD), "$", (*_OPTIONS, *_PATTERN)),
    Region(_rule(_words("->"), S.OPERATOR), "$", (*_OPTIONS, *_PATTERN)),
    Region(
        _rule(_words(":"), S.OPERATOR),
        r"(?=(?<!\S)->\s)|$",
        (*_TEXT, *_OPTIONS, _rule(_words("0"), S.SPECIAL), _WORD),
    ),
    *_TEXT,
    *_OPTIONS,
    _TAG,
    _WORD,
)
_CLAUSES = (
    _TEST,
    Region(
        _rule(r"^([ \t]+)(where)(?!\S)", None, S.KEYWORD),
        "$",
        (_rule(r"\bin(?=[ \t]+[{\p{Lu}])|\band(?=[ \t]+\w+[ \t]+in\b)", S.KEYWORD), *_PATTERN),
    ),
    _rule(r"^([ \t]+)(except|skip|overrides|filters)(?!\S)", None, S.KEYWORD),
    *_PATTERN,
)


def _statement(keywords: str, *rules: Rule | Region) -> Region:
    return Region(_rule(rf"^(?:{keywords})\b", S.KEYWORD), r"^(?=[^\s#])", rules)


MORPH = Syntax(
    "morph",
    (".morph",),
    (
        _statement("set|pattern|default|free", *_PATTERN),
        _statement("forbid", _TAG, *_PATTERN),
        _statement("rule", *_CLAUSES),
        _statement("rewrite", _rule(_words("before after optional"), S.KEYWORD), *_CLAUSES),
        _statement("lexicon", _rule(r"(?<=^lexicon)([ \t]+)(\w+)", None, S.NAME), *_ENTRY),
        _statement("test", *_CHECK),
        _statement("facts", _rule(r"^([ \t]+)([a-z-]+)(?=(?: .*)? =\s)", None, S.KEYWORD), *_CHECK),
        _statement("include", *_TEXT),
        _COMMENT,
    ),
)

# lexc and twolc

_REMARK = _rule("!.*", S.COMMENT)
_ESCAPED = (
    _rule(r"%<(?:%[^>\n]|[^\s%!;:])+%>", S.TAG),
    _rule(r"%\{(?:%[^}\n]|[^\s%!;:])+%\}|@[PNRDCU]\.[^@\s]+@", S.SYMBOL),
    _rule("%.", S.ESCAPE),
    _REMARK,
    _rule(r'"[^"\n]*"', S.STRING),
)
_LEXC_WORD = r'(?:%.|[^\s<%!;:"])+'
_LEXC_SECTIONS = (
    "Multichar_Symbols MULTICHAR_SYMBOLS Alphabets ALPHABETS "
    "Definitions DEFINITIONS Declarations DECLARATIONS NOFLAGS NoFlags END"
)

LEXC = Syntax(
    "lexc",
    (".lexc",),
    (
        _rule(rf"(?<!\S)(LEXICON|Lexicon)([ \t]+)({_LEXC_WORD})", S.KEYWORD, None, S.NAME),
        _rule(_words(_LEXC_SECTIONS), S.KEYWORD),
        _rule(r'(?<!\S)#(?=[ \t]*[;"])', S.SPECIAL),
        _rule(rf'(?<!\S)(?<!% ){_LEXC_WORD}(?=[ \t]*(?:"[^"\n]*"[ \t]*)?;)', S.NAME),
        *_ESCAPED,
        _rule(r"\+\w[\w/]*", S.TAG),
        _rule("0", S.SPECIAL),
        _rule("[:=]", S.OPERATOR),
        _rule("[;<>]", S.BRACKET),
        _rule(r"[^\W0]+", None),
    ),
)

_TWOLC_WORDS = (
    "Alphabet|Diacritics|Rule-variables|Sets|Definitions|Rules"
    "|except|where|in|and|matched|mixed|freely"
)

TWOLC = Syntax(
    "twolc",
    (".twol", ".twolc"),
    (
        *_ESCAPED,
        _rule(rf"(?<!\S)(?:{_TWOLC_WORDS})(?![^\s;(!])", S.KEYWORD),
        _rule(r"\.#\.|\?|_|0(?!\w)", S.SPECIAL),
        _rule(r"<==?>|/?<==?|==?>|[-*+/\\=$|&^~:]", S.OPERATOR),
        _rule(r"[\[\](){};]", S.BRACKET),
        _rule(r"\p{Lu}[^\W_]+", S.NAME),
        _rule(r"[^\W_]+", None),
    ),
)

# lexd

_LEXD_NAME = r"[^\s:()\[\]+*?|<>#]+"
_LEXD_TEXT = _rule(r"\\.", S.ESCAPE), _rule("#.*", S.COMMENT)
_LEXD_FORM = (
    *_LEXD_TEXT,
    _rule(r"<[^<>\s]+>", S.TAG),
    _rule(r"\{[^{}\s]+\}", S.SYMBOL),
    _rule(":", S.OPERATOR),
    _rule(r"\[[^\]\n]*\]", S.STRING),
    _WORD,
)
_LEXD_END = r"^(?=[ \t]*(?:PATTERNS?|LEXICON|ALIAS)(?!\S))"

LEXD = Syntax(
    "lexd",
    (".lexd",),
    (
        Region(
            _rule(rf"^([ \t]*)(LEXICON)([ \t]+)({_LEXD_NAME})", None, S.KEYWORD, None, S.NAME),
            _LEXD_END,
            _LEXD_FORM,
        ),
        _rule(r"^([ \t]*)(PATTERNS?|ALIAS)(?![^\s#])", None, S.KEYWORD),
        Region(_rule(r"(?<![^\s(|])\[", S.BRACKET), r"(?=\])|$", _LEXD_FORM),
        *_LEXD_TEXT,
        _rule(r"\[[^\]\n]*\]", S.STRING),
        _rule(r"(?<=\()\d+(?=\))", S.NUMBER),
        _rule("[:+*?|<>]", S.OPERATOR),
        _rule(r"[()\]]", S.BRACKET),
        _rule(_LEXD_NAME, S.NAME),
    ),
)

SYNTAXES = MORPH, LEXC, TWOLC, LEXD
