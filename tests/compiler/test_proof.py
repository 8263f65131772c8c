"""On random grammars, the compiler agrees with the definitions, and lookup with composition."""

from itertools import product
from random import Random

import definitions
import morphc
import pynini
import pytest
import random_grammars
from building import STRATEGIES, build, load
from morphc.export import FullForms, to_fst
from morphc.summary import summary


@pytest.mark.parametrize("seed", range(150))
def test_two_level_rules_mean_their_definitions(seed):
    random = Random(seed)
    pairs, rules = random_grammars.two_level(random)
    forms = random_grammars.lexical_forms(random, 14)
    lexicon = "lexicon Root\n" + "".join(
        f"    w{n} : {''.join(form)}\n" for n, form in enumerate(forms)
    )
    expected = [definitions.surfaces(form, pairs, rules) for form in forms]

    grammar = load(random_grammars.rules_source(rules, filters=True) + lexicon)
    assert [set(grammar.generate(f"w{n}")) for n in range(len(forms))] == expected

    try:
        build(random_grammars.rules_source(rules, filters=False) + lexicon)
    except morphc.CompileError as error:
        lost = ["".join(form) for form, found in zip(forms, expected, strict=True) if not found]
        for each in error.diagnostics:
            if each.severity == "error":
                assert "has no surface" in each.message
                assert each.message.split("`")[1] in lost
    else:
        assert all(expected)


@pytest.mark.parametrize("seed", range(30))
def test_rules_without_a_lexicon_mean_the_same(seed):
    random = Random(1000 + seed)
    pairs, rules = random_grammars.two_level(random)
    grammar = load(random_grammars.rules_source(rules, filters=False))
    for form in random_grammars.lexical_forms(random, 14):
        assert set(grammar.generate("".join(form))) == definitions.surfaces(form, pairs, rules)


@pytest.mark.parametrize("seed", range(80))
def test_rewrite_rules_mean_their_definition(seed):
    random = Random(seed)
    letters = [(letter, letter) for letter in "abc"]
    text, steps = "", []
    for _ in range(random.randint(1, 2)):
        target = "sequence", ("pair", *random.choice(letters))
        target += (random_grammars.pattern(random, letters, edges=False),) * random.randint(0, 1)
        target = target if random.random() < 0.8 else None
        replacement = "".join(random.choices("abc", k=random.randint(target is None, 2)))
        environment, optional = random_grammars.environment(random, letters), random.random() < 0.3
        steps.append((target, replacement, environment, optional))
        text += f'rewrite "r" {"optional" * optional}\n    '
        text += f"{definitions.source(target, False) if target else 0} -> {replacement or 0} / "
        text += environment.source(paired=False) + "\n"
    grammar = load(text)
    for _ in range(25):
        word = "".join(random.choices("aabbcz", k=random.randint(1, 4)))
        expected = {word}
        for step in steps:
            expected = {new for old in expected for new in definitions.rewritten(old, *step)}
        assert set(grammar.generate(word)) == expected, word


def composed(fst, symbols):
    """The least weight of each output for one input, by pynini alone."""
    table = fst.input_symbols()
    word = pynini.Fst()
    word.add_states(len(symbols) + 1)
    word.set_start(0).set_final(len(symbols))
    for state, symbol in enumerate(symbols):
        label = table.find(symbol if table.member(symbol) else "@_IDENTITY_SYMBOL_@")
        word.add_arc(state, pynini.Arc(label, label, 0, state + 1))
    results, paths = {}, pynini.compose(word, fst).paths()
    while not paths.done():
        unknown = (symbol for symbol in symbols if not table.member(symbol))
        names = (table.find(label) for label in paths.olabels() if label)
        text = "".join(next(unknown) if name == "@_IDENTITY_SYMBOL_@" else name for name in names)
        results[text] = min(results.get(text, 1e9), float(paths.weight()))
        paths.next()
    return results


def random_grammar(seed):
    random = Random(seed)
    rules = []
    while not rules or not all(all(rule.centre) for rule in rules):  # nothing inserted or dropped
        _, rules = random_grammars.two_level(random)
    return random_grammars.rules_source(rules, filters=True) + random_grammars.cyclic_lexicon(
        random
    )


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.parametrize("seed", range(40))
def test_lookup_agrees_with_composition_and_analysis_inverts_generation(seed, strategy):
    grammar = load(random_grammar(seed), **STRATEGIES[strategy])
    transducers = summary(grammar)["transducers"]
    assert transducers["analyze"]["lookup"] == transducers["generate"]["lookup"] == strategy
    analyzer, generator = to_fst(grammar, "analyze"), to_fst(grammar, "generate")
    listed = list(FullForms(grammar).pairs(4))
    words = ["".join(letters) for n in range(1, 4) for letters in product("abcç猫", repeat=n)]
    for word in words + [form for _, form in Random(seed).sample(listed, min(len(listed), 30))]:
        analyses = grammar.analyze(word, exact=True)
        expected = composed(analyzer, word)
        assert [(a, a.weight) for a in analyses] == sorted(
            expected.items(), key=lambda item: (item[1], len(item[0].encode()), item[0].encode())
        )
        for analysis in analyses[:3]:
            forms = grammar.generate(analysis)
            assert word in forms
            symbols = [*analysis.lemma, *(t if t[0] == "^" else f"+{t}" for t in analysis.tags)]
            assert sorted(forms) == sorted(composed(generator, symbols))
            assert all(analysis in grammar.analyze(form, exact=True) for form in forms[:3])


@pytest.mark.parametrize("seed", range(25))
def test_the_list_of_forms_has_each_pair_once(seed):
    text = "\n".join(line for line in random_grammar(seed).split("\n") if "match" not in line)
    grammar = load(text)
    words = ["".join(letters) for n in range(5) for letters in product("abcç", repeat=n)]
    expected = [(analysis, word) for word in words for analysis in grammar.analyze(word)]
    assert sorted(FullForms(grammar).pairs(4)) == sorted(expected)
