"""Compiling again after an edit; diff, coverage, suggest, the watcher and the pytest plug-in."""

import json
import subprocess
import sys
from itertools import islice, product

import morphc
import pytest
from building import ROOT, command, draft, files, refusals, run, shown
from morphc.workbench import Project
from morphc.workbench.changes import changes
from morphc.workbench.coverage import of_tests, of_text
from morphc.workbench.suggestions import suggest

RULES = """default +:0 <T>:t
rule "voicing"
    p:b <=> _ +:? a
rule "gradation"
    <T>:d <=> _ ? +:? n
rule "glide"
    0:y <=> u +:? _ a
"""
STEMS = "lexicon Root -> Case\n    kap\n    el\n    su\n    katu : ka<T>u\n"
CASES = "lexicon Case\n    +Nom : 0\n    +Dat : +a\n    +Gen : +n\n"
GRAMMAR = f"a.morph: {RULES}{STEMS}{CASES}"


@pytest.fixture
def folder(tmp_path):
    includes = "".join(f'include "{name}.morph"\n' for name in ("rules", "stems", "cases"))
    texts = {
        "main": includes + "test kap+Dat -> kaba\n",
        "rules": RULES,
        "stems": STEMS,
        "cases": CASES,
    }
    for name, text in texts.items():
        (tmp_path / f"{name}.morph").write_text(text)
    return tmp_path


def made(project):
    return {
        slot if isinstance(slot, str) else slot[:2] if slot[0] == "lexicon" else slot[0]
        for slot in project.memory.made
    }


def test_only_what_changed_is_built_again(folder):
    project = Project(folder)
    assert [each.failure for each in project.draft().outcomes] == [None]
    assert project.draft().network and made(project) == set()
    edited = project.draft({folder / "stems.morph": STEMS + "    lap\n"})
    assert edited.morphology.generate("lap+Dat") == ["laba"]
    assert {("lexicon", "Root"), "words"} <= made(project)
    assert not {("lexicon", "Case"), "rules"} & made(project)
    assert project.draft().morphology.generate("lap+Dat") == []
    edited = project.draft({folder / "rules.morph": RULES.replace("_ +:? a", "_ +:? n")})
    assert shown(each.failure for each in edited.outcomes)[0].endswith("`kap+Dat` gives `kapa`")
    assert "rules" in made(project) and "words" not in made(project)


def test_a_draft_after_any_edit_is_what_a_fresh_build_gives(folder):
    project = Project(folder)
    edits = [
        ("stems", STEMS + "    el\n    öp -> Nope\n"),
        ("stems", STEMS + "    el\n    öp\n    match { a b } X\n"),
        ("rules", RULES + "set X = { k l }\n"),
        ("rules", RULES + "set X = { s u }\nforbid +Gen\n"),
        ("cases", CASES + "    +Abl : +<T>an\n"),
        ("main", 'include "rules.morph"\ninclude "cases.morph"\ninclude "stems.morph"\n'),
    ]
    for name, text in edits:
        (folder / f"{name}.morph").write_text(text)
        again, fresh = project.draft(), Project(folder).draft()
        assert shown(again.diagnostics) == shown(fresh.diagnostics)
        if not fresh.report.errors:
            assert not changes(again.morphology, fresh.morphology).groups
    assert again.morphology.analyze("aua") == [] != again.morphology.analyze("auya")


def test_a_draft_has_the_errors_of_a_build():
    endless = "a.morph: lexicon Root\n    a\n    +X : 0 -> Root\n"
    assert shown(draft(endless).diagnostics) == refusals(endless) != []
    idle = "a.morph: lexicon Root\n    a\n    -> Root weight 1\n"
    assert draft(idle).diagnostics == [] != files(idle).load().analyze("a")


def test_only_allowed_files_are_read(folder):
    found = Project(folder, may_read=lambda path: path.name != "stems.morph").draft().diagnostics
    assert "outside the grammar's folder" in found[0].message


def test_the_watcher_tests_again_after_a_save(folder):
    arguments = command("morphc", "test", "--watch", folder)
    with subprocess.Popen(
        arguments, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True
    ) as process:
        try:
            assert list(islice(process.stdout, 3))[1] == "1 test: 1 passed, 0 failed\n"
            (folder / "new").write_text(RULES.replace("_ +:? a", "_ +:? n"))
            (folder / "new").replace(folder / "rules.morph")
            assert list(islice(process.stdout, 3))[1] == "1 test: 0 passed, 1 failed\n"
        finally:
            process.kill()


def test_pytest_collects_a_grammars_tests(folder):
    (folder / "cases.morph").write_text(CASES + "test el+Gen -> elin\n")
    (folder / "pytest.ini").write_text(
        "[pytest]\nmorphc_grammars =\n    plurals.lexc plurals.twol\n"
    )
    for path in (ROOT / "grammars" / "examples").glob("plurals.*"):
        (folder / path.name).write_bytes(path.read_bytes())
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-q"], cwd=folder, capture_output=True, text=True
    )
    assert "1 failed, 6 passed" in result.stdout
    assert "test failed: `el+Gen` gives `eln`" in result.stdout


def groups(old, new):
    found = changes(*(files(text).load() for text in (old, new)))
    assert found.exhaustive
    return [(g.kind, g.change, g.lemmas, g.analyses, g.examples[0]) for g in found.groups]


def test_a_change_to_ten_thousand_stems_reads_as_one():
    stems = "".join(f"    {''.join(s)}p\n" for s in product("bcdfghjklm", repeat=4))
    old = GRAMMAR.replace(STEMS, STEMS + stems)
    assert groups(old, old.replace("p:b", "p:v")) == [
        ("changed", "b -> v", 10_001, 10_001, ("kap+Dat", ("kaba",), ("kava",)))
    ]
    assert [group[:4] for group in groups(GRAMMAR, old)] == [("gained", "+Nom", 10_000, 30_000)]
    found = changes(files(old).load(), files(GRAMMAR).load(), listed=2)
    assert (found.gained.count, found.lost.count, len(found.lost.shortest)) == (0, 30_000, 2)


def test_unlike_changes_are_apart_and_a_renamed_tag_shows_both_sides():
    old = GRAMMAR.replace("    el\n", "    lot : lo<T>\n    ip : i<P>\n").replace(
        "<T>:t", "<T>:t <P>:p"
    )
    new = old.replace("<T>:t <P>:p", "<T>:s <P>:f")
    assert sorted(group[1:3] for group in groups(old, new)) == [("p -> f", 1), ("t -> s", 2)]
    renamed = groups(GRAMMAR, GRAMMAR.replace("+Gen", "+Gne"))
    assert sorted(group[:4] for group in renamed) == [
        ("gained", "+Gne", 4, 4),
        ("lost", "+Gen", 4, 4),
    ]


def test_another_alignment_is_no_change_and_swapped_forms_are_one():
    root = "a.morph: lexicon Root\n"
    assert (
        groups(root + "    ab+N : xy\n", root + "    a : 0 -> B\nlexicon B\n    b+N : xy\n") == []
    )
    swapped = groups(root + "    a+N : x\n    b+V : y\n", root + "    a+N : y\n    b+V : x\n")
    assert [group[:2] for group in swapped] == [("changed", "x -> y"), ("changed", "y -> x")]


def test_a_diff_obeys_flags_and_counts_no_end_to_a_cycle():
    head = "a.lexc: Multichar_Symbols @P.X.Y@ @R.X.Y@ +N\nLEXICON Root\n"
    old = head + "a End ;\n@P.X.Y@b End ;\nLEXICON End\n@R.X.Y@ # ;\n"
    assert groups(old, head + "b # ;") == []
    assert groups(old, head + 'b # ;\n< c+ "+N":0 > # ;') == [
        ("gained", "+N", None, None, ("c+N", (), ("c",)))
    ]


def test_coverage_of_a_text():
    grammar = files(GRAMMAR + "    +Loc : +a\n").load()
    found = of_text(grammar, ["Kaba el, el zor.", "zor x@y.org nope"])
    assert (found.tokens, found.known_tokens, found.types, found.known_types) == (6, 3, 4, 2)
    assert (found.analyses, found.ambiguous, found.unknown) == (4, 1, [("zor", 2), ("nope", 1)])


def test_coverage_of_tests():
    more = (
        'lexicon Root\n    ve -> Bare\nlexicon Bare\n    +Conj : 0\nrewrite "w" after\n    v -> w\n'
    )
    text = GRAMMAR.replace('rule "glide"', '    test ka<T>u+n -> kadun\nrule "glide"')
    tests, rules, lexicons = of_tests(
        draft(text, f"b.morph: {more}test kaba <- kap+Dat\ntest not sua\n")
    )
    assert tests == 3
    assert [part.name for part in (*rules, *lexicons) if not part.exercised] == [
        'rule "glide"',
        'rewrite "w"',
        "Bare",
    ]
    examples = [ROOT / "grammars" / "examples" / f"plurals.{kind}" for kind in ("lexc", "twol")]
    assert [part.exercised for part in of_tests(Project(examples).draft()).rules] == [True, True]


@pytest.mark.parametrize(
    ("texts", "forms", "expected"),
    [
        ([GRAMMAR], ["top", "toba"], ["top"]),
        ([GRAMMAR], ["toba", "topn"], ["top"]),
        ([GRAMMAR], ["lato", "ladon"], ["lato : la<T>o"]),
        ([GRAMMAR], ["ladon"], ["ladon"]),
        ([GRAMMAR], ["bu", "bua"], []),
        ([GRAMMAR], ["top", "topa"], []),
        (
            ["a.lexc: LEXICON Root\nev N ; ! house\nat:at N ;\nLEXICON N\n# ;\n:i # ;"],
            ["kol", "koli"],
            ["kol N ;"],
        ),
        (
            ["a.lexd: PATTERNS\nN[a] [<x>:i]?\nN[b] [<y>:u]?\nLEXICON N\nev[a]\nkol[b]\n"],
            ["yol", "yolu"],
            ["yol[b]"],
        ),
    ],
)
def test_suggested_entries_give_all_the_forms(texts, forms, expected):
    found = [each.text for each in suggest(draft(*texts), forms)]
    assert found[: len(expected) or None] == expected


def test_a_suggestion_undoes_what_the_rules_did():
    found = suggest(draft(GRAMMAR), ["ladon"], most=20)
    assert "lato : la<T>o" in [each.text for each in found]


def test_a_suggestion_for_turkish_can_be_pasted(tmp_path):
    result = run(
        "morphc", "suggest", ROOT / "grammars" / "tr", "zurun", "zurnu", "zurunlar", "-n", "1"
    )
    assert result.stdout.startswith("    zurun : zurun<drop>\n    # In lexicon Nouns")
    (tmp_path / "a.morph").write_text(f"include tr\nlexicon Nouns\n{result.stdout}", "utf-8")
    assert morphc.build(tmp_path / "a.morph").load().generate("zurun+Noun+A3sg+Pnon+Dat") == [
        "zurna"
    ]


def test_the_commands_print_json(folder):
    def answer(*arguments):
        return json.loads(run("morphc", *arguments, "--json", cwd=folder).stdout)

    (folder / "corpus").write_bytes("\ufeffkaba zor\r\nzor".encode())
    morphc.build(folder, folder / "old.mfst")
    assert answer("coverage", "-g", "old.mfst", "corpus")["unknown"] == {"zor": 2}
    assert [rule["exercised"] for rule in answer("coverage", ".")["rules"]] == [True, False, False]
    assert answer("suggest", ".", "top", "toba")[0]["text"] == "top"
    (folder / "stems.morph").write_text(STEMS + "    al\n")
    assert answer("diff", "old.mfst", ".")["gained"] == {
        "count": 3,
        "shortest": ["al", "ala", "aln"],
    }
