"""The language server, as a process, through pygls's client."""

import asyncio
import shutil
import subprocess
import sys
import unicodedata
from pathlib import Path

import pytest
from building import ROOT
from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

RULES = """\
set Front = { e i }
set Vowel = { Front, a, ı }
pattern Consonants = [ ? - ?:Vowel ]*
default +:0 <A>:a

rule "harmony"
    <A>:Low <=> ?:Front Consonants _
    where Low in { e }

rule "after x"
    <A>:a <= x ?* _
    overrides "harmony"
"""
MAIN = """\
include "rules.morph"
include "../stems"

lexicon Root
    -> Nouns

lexicon Nouns -> Number
    ev

lexicon Number
    +Sg : 0
    +Pl : +l<A>r

test ev+Pl -> evler
"""
LEXD = """\
PATTERNS
Word

PATTERN Word
Noun Number
Other

LEXICON Noun
ev
kitap

ALIAS Noun Other

LEXICON Number
<sg>:
<pl>:>l{A}r
"""


class Editor:
    """A place is a text with `|` at the cursor, and a range is given as the text that it covers."""

    def __init__(self, folder, *arguments, encoding="utf-16", options=None):
        self.folder, self.texts, self.versions = folder, {}, {}
        self.published, self.messages = [], []
        self.codec, self.unit = {"utf-16": ("utf-16-le", 2), "utf-8": ("utf-8", 1)}[encoding]
        self.loop, self.client = asyncio.new_event_loop(), LanguageClient("test", "1")
        self.client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(
            lambda params: self.published.append(params)
        )
        self.client.feature(lsp.WINDOW_SHOW_MESSAGE)(lambda p: self.messages.append(p.message))
        self.run(self.client.start_io, sys.executable, "-m", "morphc", "lsp", *arguments)
        general = lsp.GeneralClientCapabilities(position_encodings=[encoding])
        params = lsp.InitializeParams(
            lsp.ClientCapabilities(general=general),
            root_uri=folder.as_uri(),
            initialization_options=options,
        )
        self.run(self.client.initialize_async, params)
        self.client.initialized(lsp.InitializedParams())

    def run(self, function, *arguments):
        return self.loop.run_until_complete(asyncio.wait_for(function(*arguments), 60))

    def __enter__(self):
        return self

    def __exit__(self, *_):
        process = self.client._server
        self.run(self.client.shutdown_async, None)
        self.client.exit(None)
        errors = self.run(process.stderr.read)
        self.run(self.client.stop)
        self.loop.close()
        assert errors.decode() == ""

    def uri(self, name):
        return (self.folder / name).as_uri()

    def type(self, name, text=None):
        text = (self.folder / name).read_text() if text is None else text
        self.versions[name] = version = self.versions.get(name, 0) + 1
        if name in self.texts:
            document = lsp.VersionedTextDocumentIdentifier(version=version, uri=self.uri(name))
            change = lsp.TextDocumentContentChangeWholeDocument(text)
            params = lsp.DidChangeTextDocumentParams(document, [change])
            self.client.text_document_did_change(params)
        else:
            item = lsp.TextDocumentItem(self.uri(name), "", version, text)
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        self.texts[name] = text

    def close(self, *names):
        for name in names:
            del self.texts[name]
            document = lsp.TextDocumentIdentifier(self.uri(name))
            self.client.text_document_did_close(lsp.DidCloseTextDocumentParams(document))

    def covered(self, name, where):
        text = self.texts[name] if name in self.texts else (self.folder / name).read_text()
        line = text.split("\n")[where.start.line].encode(self.codec)
        start, end = where.start.character * self.unit, where.end.character * self.unit
        return line[start:end].decode(self.codec)

    def diagnostics(self, name, *starts):
        """Wait until the file's text has messages that start so."""

        async def wait():
            while True:
                own = [each for each in self.published if each.uri == self.uri(name)]
                if own and (name not in self.texts or own[-1].version == self.versions[name]):
                    found = [each.message for each in own[-1].diagnostics]
                    if len(found) == len(starts) and all(map(str.startswith, found, starts)):
                        return own[-1].diagnostics
                await asyncio.sleep(0.01)

        try:
            return self.run(wait)
        except TimeoutError:
            pytest.fail(f"the last were {self.published[-3:]}")

    def at(self, name, place):
        before, after = place.rsplit("|", 1)
        text = self.texts[name]
        *lines, last = text[: text.index(before + after) + len(before)].split("\n")
        position = lsp.Position(len(lines), len(last.encode(self.codec)) // self.unit)
        return {"text_document": lsp.TextDocumentIdentifier(self.uri(name)), "position": position}

    def definition(self, name, place):
        params = lsp.DefinitionParams(**self.at(name, place))
        found = self.run(self.client.text_document_definition_async, params)
        names = [each.uri.removeprefix(self.folder.as_uri() + "/") for each in found]
        return [
            (Path(name).name, each.range.start.line + 1, self.covered(name, each.range))
            for name, each in zip(names, found, strict=True)
        ]

    def hover(self, name, place, wait=True):
        params = lsp.HoverParams(**self.at(name, place))
        while found := self.run(self.client.text_document_hover_async, params):
            if not wait or "still compiling" not in found.contents.value:
                return found.contents.value.replace("```text\n", "").replace("\n```", "")

    def complete(self, name, text):
        """What is offered at the `|` of this text, and what it replaces."""
        self.type(name, "".join(text.rsplit("|", 1)))
        params = lsp.CompletionParams(**self.at(name, text))
        items = self.run(self.client.text_document_completion_async, params).items
        replaced = {self.covered(name, item.text_edit.range) for item in items}
        return [item.text_edit.new_text for item in items], "".join(replaced)


@pytest.fixture(scope="module")
def editor(tmp_path_factory):
    folder = tmp_path_factory.mktemp("workspace").resolve()
    files = {
        "toy/main.morph": MAIN,
        "toy/rules.morph": RULES,
        "stems/main.morph": 'include "nouns.morph"\n',
        "stems/nouns.morph": "lexicon Nouns -> Number\n    kız\n    at\n",
        "words.lexd": LEXD,
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text)
    for name in "plurals.lexc", "plurals.twol":
        shutil.copy(ROOT / "grammars" / "examples" / name, folder)
    with Editor(folder) as editor:
        yield editor
    assert editor.messages == []


@pytest.fixture
def toy(editor):
    for name in "toy/main.morph", "toy/rules.morph":
        editor.type(name)
    return editor


def test_a_part_is_checked_with_the_grammar_that_includes_it(editor):
    editor.type("stems/nouns.morph", "lexicon Nouns\n    kız -> Numbr\n")
    [found] = editor.diagnostics("stems/nouns.morph", "no lexicon is named `Numbr`")
    assert found.message.endswith("did you mean `Number`?")
    assert editor.covered("stems/nouns.morph", found.range) == "Numbr"
    editor.type("stems/nouns.morph")
    editor.diagnostics("stems/nouns.morph")


def test_a_failed_test_shows_in_a_closed_file_until_it_is_mended(editor):
    editor.type("toy/rules.morph", RULES.replace("{ e i }", "{ i }").replace("a, ı", "a, e, ı"))
    found = editor.diagnostics("toy/main.morph", "")
    assert "evlar" in found[0].message and found[0].range.start.line == 13
    editor.close("toy/rules.morph")
    editor.diagnostics("toy/main.morph")


def test_related_places_and_nothing_for_a_text_that_is_gone(toy):
    toy.type("toy/main.morph", MAIN + "nonsense\n")
    gone = toy.versions["toy/main.morph"]
    toy.type("toy/main.morph", MAIN + "set Front = { e }\n")
    [found] = toy.diagnostics("toy/main.morph", "`Front` is defined twice")
    [related] = found.related_information
    assert related.location.uri == toy.uri("toy/rules.morph")
    assert related.message == "it is first defined here"
    own = [each for each in toy.published if each.uri == toy.uri("toy/main.morph")]
    assert gone not in [each.version for each in own]


def test_a_change_on_disk_is_noticed(toy):
    path = toy.folder / "stems/main.morph"
    path.write_text('include "nouns.morph"\ninclude "absent.morph"\n')
    toy.diagnostics("stems/main.morph", "cannot read")
    (toy.folder / "stems/absent.morph").write_text("")
    toy.diagnostics("stems/main.morph")


def test_a_file_that_nothing_includes_gets_only_syntax_errors(toy):
    toy.type("toy/new.morph", "lexicon Verbs -> Tense\n    gel\n")
    toy.diagnostics("toy/new.morph", "only the syntax is checked")
    toy.close("toy/new.morph")
    toy.diagnostics("toy/new.morph")


@pytest.mark.parametrize("broken", ["", "set = {\n"])
def test_definitions(toy, broken):
    toy.type("toy/rules.morph", RULES + broken)
    assert toy.definition("toy/rules.morph", "?:Fr|ont") == [("rules.morph", 1, "Front")]
    assert toy.definition("toy/rules.morph", "Consonants| _") == [("rules.morph", 3, "Consonants")]
    assert toy.definition("toy/rules.morph", ":|Low") == [("rules.morph", 8, "Low")]
    assert toy.definition("toy/rules.morph", 'des "h|a') == [("rules.morph", 6, '"harmony"')]
    assert toy.definition("toy/main.morph", '"../st|ems') == [("main.morph", 1, "")]
    assert toy.definition("toy/main.morph", "-> N|ouns") == [
        ("main.morph", 7, "Nouns"),
        ("nouns.morph", 1, "Nouns"),
    ]
    assert toy.definition("toy/main.morph", "  e|v") == []


def test_hovers(toy):
    assert toy.hover("toy/rules.morph", "?:V|owel") == "set `Vowel`: 4 members\n\ne i a ı"
    assert toy.hover("toy/main.morph", "-> N|ouns") == "lexicon `Nouns`: 3 entries in 2 blocks"
    assert toy.hover("toy/main.morph", "l<|A>") == "possible pairs of `<A>`\n\n<A>:a <A>:e"
    forms = "ev+Sg  ev\nev+Pl  evler"
    assert toy.hover("toy/main.morph", "  e|v") == f"words through this entry\n\n{forms}"
    plurals = toy.hover("toy/main.morph", "+P|l :").split()[4:]
    assert plurals == ["at+Pl", "atlar", "ev+Pl", "evler", "kız+Pl", "kızlar"]
    toy.type("toy/main.morph", "set = {\n" + MAIN)
    assert toy.hover("toy/main.morph", "  e|v").endswith(f"had errors\n\n{forms}")


def test_grammar_text_stays_text_in_markdown(toy):
    toy.type("toy/main.morph", MAIN + 'set Marks = { "```" "*" }\n')
    params = lsp.HoverParams(**toy.at("toy/main.morph", "M|arks"))
    found = toy.run(toy.client.text_document_hover_async, params)
    assert found.contents.value == "set `Marks`: 2 members\n\n````text\n``` *\n````"


@pytest.mark.parametrize(
    ("typed", "offered", "replaced"),
    [
        ("lexicon X\n    a -> N|", ["Nouns", "Number", "Root", "X"], "N"),
        ("lexicon X\n    a+|", ["+Pl", "+Sg", "<A>"], "+"),
        ("lexicon X\n    a : b<|>", ["<A>"], "<>"),
        ('rule "x"\n    a:b => ?:V|', ["<A>", "Consonants", "Front", "Vowel"], "V"),
        ('rule "x"\n    overrides "h|', ['"after x"', '"harmony"', '"x"'], '"h'),
        ("include |", ['"rules.morph"', "en", "tr"], ""),
        ("# lex|", [], ""),
    ],
)
def test_completions(toy, typed, offered, replaced):
    found, covered = toy.complete("toy/main.morph", MAIN + typed)
    assert (sorted(found), covered) == (offered, replaced)


def test_keywords(toy):
    assert "lexicon" in toy.complete("toy/main.morph", MAIN + "lex|")[0]
    assert "casing" in toy.complete("toy/main.morph", MAIN + "facts\n    c|")[0]
    assert "except" in toy.complete("toy/rules.morph", RULES + "    e|")[0]


def test_lexc_and_twolc(editor):
    lexc, twol = "plurals.lexc", "plurals.twol"
    editor.type(lexc)
    editor.type(twol)
    assert editor.definition(lexc, "kitap N|umber") == [(lexc, 15, "Number")]
    assert editor.definition(lexc, "%<n%>%<p|l") == [(lexc, 4, "%<pl%>")]
    assert editor.definition(twol, ":F|ront") == [(twol, 8, "Front")]
    assert editor.definition(twol, ":S|urface") == [(twol, 15, "Surface")]
    assert editor.hover(twol, ":V|owel") == "set `Vowel`: 4 members\n\na e ı i"
    assert editor.hover(twol, "( %{|A").endswith("\n%{A%}:a %{A%}:e")
    assert editor.hover(lexc, "N|ouns ;") == "lexicon `Nouns`: 3 entries"
    assert "ev<n><pl><acc>  evleri" in editor.hover(lexc, "e|v Number")
    text, rules = editor.texts[lexc], editor.texts[twol]
    found, replaced = editor.complete(lexc, text + "x%<n%>%<p|")
    assert "%<pl%>" in found and "Case" not in found and replaced == "%<p"
    assert editor.complete(lexc, text + "x C|")[0] == ["Root", "Nouns", "Number", "Case", "#"]
    editor.diagnostics(lexc, "this entry does not end")
    found, replaced = editor.complete(twol, rules + '"new"\na:b => %{|')
    assert {"Front", "%{A%}", "where"} <= set(found) and "Surface" not in found
    assert editor.definition(twol, ":F|ront") == [(twol, 8, "Front")]
    editor.close(lexc, twol)


def test_lexd(editor):
    name = "words.lexd"
    editor.type(name)
    assert editor.definition(name, "Noun N|umber") == [(name, 14, "Number")]
    assert editor.definition(name, "W|ord") == [(name, 4, "Word")]
    assert editor.definition(name, "O|ther") == [(name, 12, "Other")]
    assert editor.hover(name, "O|ther") == "lexicon `Other`, an alias of `Noun`: 2 entries"
    assert editor.hover(name, "W|ord") == "pattern `Word`\n\nNoun Number\nOther"
    assert "kitap<pl>  kitap>l{A}r" in editor.hover(name, "k|itap")
    assert editor.complete(name, LEXD + "x<|") == (["<pl>", "<sg>", "{A}"], "<")
    found, _ = editor.complete(name, LEXD + "PATTERNS\nNoun N|")
    assert found == ["Noun", "Other", "Number", "Word"]
    editor.diagnostics(name, "no lexicon or pattern is named `N`")
    editor.close(name)


AWKWARD = "\ufeff" + unicodedata.normalize(
    "NFD", "set Ön = { ö 😀 }\r\nlexicon Root\r\n    çö😀 -> Yök\r\n    match 😀 ü Ön\r\n"
)


def check_positions(editor, name):
    editor.type(name, AWKWARD)
    [found] = editor.diagnostics(name, "no lexicon is named `Yök`")
    assert editor.covered(name, found.range) == "Yo\u0308k"
    assert editor.definition(name, "u\u0308 |O") == [(name, 1, "O\u0308n")]


def test_positions_in_utf_16(editor):
    check_positions(editor, "awkward.morph")
    editor.close("awkward.morph")


def test_given_sources_and_positions_in_utf_8(tmp_path):
    (tmp_path / "root.lexc").write_text("LEXICON Root\nStems ;\n")
    (tmp_path / "stems.lexc").write_text("LEXICON Stems\nev # ;\nat # ; ! Dir/RL\n")
    options = {"sources": ["root.lexc", "stems.lexc"], "without": ["Dir/RL"]}
    with Editor(tmp_path.resolve(), encoding="utf-8", options=options) as editor:
        editor.type("root.lexc")
        assert editor.hover("root.lexc", "S|tems") == "lexicon `Stems`: 1 entry"
        check_positions(editor, "awkward.morph")


def test_a_runaway_compile_gives_way_to_the_next_edit(tmp_path):
    start = "set V = { a b }\nfree a:b\n"
    rules = "".join(f'rule "{n}"\n    a:b <= a{" ?" * 40} {n} _\n' for n in "cdefgh")
    arguments = "--max-states", "200000000"
    with Editor(tmp_path.resolve(), *arguments, options={"source": []}) as editor:
        editor.type("slow.morph", start + rules)
        editor.run(asyncio.sleep, 0.5)
        assert editor.hover("slow.morph", "set |V") == "set `V`: 2 members\n\na b"
        editor.type("slow.morph", "lexicon Root\n    a -> Gone\n")
        editor.diagnostics("slow.morph", "no lexicon is named `Gone`")
    assert editor.messages == ["morphc: no setting is named `source`; did you mean `sources`?"]


def test_a_stem_of_the_turkish_grammar():
    name = "lexicons/tr/imported/nouns.morph"
    with Editor(ROOT) as editor:
        editor.type(name)
        assert "kitap+Noun+A3sg+Pnon+Nom" in editor.hover(name, "\n    k|itap ")
        editor.diagnostics(name)


def test_without_pygls_the_install_command_is_given():
    code = "import sys; sys.modules['pygls'] = None; from morphc.cli import main; sys.exit(main())"
    done = subprocess.run([sys.executable, "-c", code, "lsp"], capture_output=True, text=True)
    assert done.returncode == 1 and "pip install pygls" in done.stderr
