"""The Pygments lexers, and the TextMate grammars in babi's TextMate engine."""

import json
from itertools import groupby

import pytest
from babi.highlight import Grammars, highlight_line
from building import ROOT
from morphc.editors import lexers, textmate
from morphc.editors.syntaxes import SYNTAXES, Style
from pygments.token import Error

EXTENSION = ROOT / "editors" / "vscode"
LEXERS = {
    "morph": lexers.MorphLexer,
    "lexc": lexers.LexcLexer,
    "twolc": lexers.TwolcLexer,
    "lexd": lexers.LexdLexer,
}
SAMPLES = [
    (
        "morph",
        'set Ön = { e "#" } # front\nrule "r"\n  <A>:0 <=> ?:Ön _ .#.\n  where X in Ön\n',
        'KEYWORD set|NAME Ön|OPERATOR =|BRACKET {|STRING "#"|BRACKET }|COMMENT # front|KEYWORD rule'
        '|STRING "r"|SYMBOL <A>|OPERATOR :|SPECIAL 0|OPERATOR <=>|SPECIAL ?|OPERATOR :|NAME Ön'
        "|SPECIAL _|SPECIAL .#.|KEYWORD where|NAME X|KEYWORD in|NAME Ön",
    ),
    (
        "morph",
        "lexicon N\n  Ali+Pl : +l<A>r -> (Case) weight 2\n# c\n  test -> V\ntest not c#\n",
        "KEYWORD lexicon|NAME N|TAG +Pl|OPERATOR :|SYMBOL <A>|OPERATOR ->|BRACKET (|NAME Case"
        "|BRACKET )|KEYWORD weight|NUMBER 2|COMMENT # c|OPERATOR ->|NAME V|KEYWORD test"
        "|KEYWORD not",
    ),
    (
        "lexc",
        'LEXICON N\n%<pl%>:%>l%{A%}r Case "g" ; ! c\na%!0 # ;\n',
        "KEYWORD LEXICON|NAME N|TAG %<pl%>|OPERATOR :|ESCAPE %>|SYMBOL %{A%}|NAME Case"
        '|STRING "g"|BRACKET ;|COMMENT ! c|ESCAPE %!|SPECIAL 0|SPECIAL #|BRACKET ;',
    ),
    (
        "twolc",
        'Rules\n"r"\n%{A%}:0 <=> :Front _ ; ! c\n',
        'KEYWORD Rules|STRING "r"|SYMBOL %{A%}|OPERATOR :|SPECIAL 0|OPERATOR <=>|OPERATOR :'
        "|NAME Front|SPECIAL _|BRACKET ;|COMMENT ! c",
    ),
    (
        "lexd",
        "LEXICON N\n<pl>:l{A}r\\#[x] # c\nPATTERNS\nN[x]? [<n>:]\n",
        "KEYWORD LEXICON|NAME N|TAG <pl>|OPERATOR :|SYMBOL {A}|ESCAPE \\#|STRING [x]|COMMENT # c"
        "|KEYWORD PATTERNS|NAME N|STRING [x]|OPERATOR ?|BRACKET [|TAG <n>|OPERATOR :|BRACKET ]",
    ),
]


def joined(pieces):
    runs = groupby(pieces, lambda piece: piece[0])
    texts = ((style, "".join(text for _, text in run).strip()) for style, run in runs)
    return "|".join(f"{style.name} {text}" for style, text in texts if style)


def by_pygments(name, text):
    styles = {token: style for style, token in lexers._TOKENS.items()}
    tokens = LEXERS[name](stripnl=False).get_tokens(text)
    return joined((styles.get(token), piece) for token, piece in tokens if piece)


@pytest.fixture(scope="module")
def by_textmate(tmp_path_factory):
    folder = tmp_path_factory.mktemp("grammars")
    for each in json.loads((EXTENSION / "package.json").read_text())["contributes"]["grammars"]:
        (folder / f"{each['scopeName']}.json").write_text((EXTENSION / each["path"]).read_text())
    grammars = Grammars(str(folder))

    def pieces(name, text):
        compiler = grammars.compiler_for_scope(f"source.{name}")
        state, styles = compiler.root_state, {f"{style.value}.{name}": style for style in Style}
        for number, line in enumerate(text.splitlines(keepends=True)):
            state, regions = highlight_line(compiler, state, line, number == 0)
            yield from ((styles.get(r.scope[-1]), line[r.start : r.end]) for r in regions)

    return lambda name, text: joined(piece for piece in pieces(name, text) if piece[1])


@pytest.mark.parametrize(("name", "text", "expected"), SAMPLES)
def test_samples(name, text, expected, by_textmate):
    assert by_pygments(name, text) == expected
    assert by_textmate(name, text) == expected


def shipped(folder):
    return [
        (syntax.name, path)
        for syntax in SYNTAXES
        for ending in syntax.endings
        for path in sorted((ROOT / folder).rglob(f"*{ending}"))
    ]


def test_both_engines_colour_the_shipped_grammars_alike(by_textmate):
    for name, path in shipped("grammars"):
        text = path.read_text()
        assert by_pygments(name, text).split("|") == by_textmate(name, text).split("|"), path


def test_no_shipped_file_has_an_error_token():
    """Of a long list of stems, the first lines stand for the rest."""
    for name, path in *shipped("grammars"), *shipped("lexicons"):
        text = path.read_text()[:30_000]
        tokens = list(LEXERS[name](stripnl=False, ensurenl=False).get_tokens(text))
        assert "".join(piece for _, piece in tokens) == text, path
        assert Error not in {token for token, _ in tokens}, path


def test_the_textmate_grammars_are_up_to_date(tmp_path):
    textmate.write(tmp_path)
    for path in tmp_path.iterdir():
        assert (EXTENSION / "syntaxes" / path.name).read_text() == path.read_text()
