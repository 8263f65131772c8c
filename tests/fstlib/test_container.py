"""A truncated, damaged or foreign file gives a message, and never a crash or a wrong answer."""

import contextlib
import io
from itertools import islice
from random import Random

import pytest
import sample
from building import STRATEGIES, build

import fstlib
from fstlib.container import Container, pack


def use(data):
    grammar, output = fstlib.Morphology.from_bytes(data), io.BytesIO()
    words = ["Kaya", "foxes", "wugs", "geltdim"]
    grammar.answer(words, output, guess=True)
    return (
        output.getvalue(),
        [grammar.analyze(word, guess=True) for word in words],
        [grammar.segment(word, guess=True) for word in words],
        grammar.generate("wug+Noun+Pl", guess=True),
        list(islice(grammar.paradigm("gel", guess=True), 1000)),
    )


@pytest.fixture(scope="module", params=STRATEGIES)
def data(request):
    return build(sample.TEXT, **STRATEGIES[request.param]).data


def test_any_truncation_is_refused(data):
    for size in [*range(40), *range(40, len(data), 997), len(data) - 1]:
        with pytest.raises(fstlib.GrammarFileError):
            fstlib.Morphology.from_bytes(data[:size])


def test_a_changed_byte_is_refused_or_changes_nothing(data):
    random, expected, refused = Random(0), use(data), 0
    for place in [*range(100), *random.sample(range(len(data)), 300)]:
        damaged = bytearray(data)
        damaged[place] ^= 1 << random.randrange(8)
        try:
            assert use(bytes(damaged)) == expected
        except fstlib.GrammarFileError:
            refused += 1
    assert refused > 200


def test_nonsense_with_right_checksums_does_not_crash(data):
    random, container = Random(0), Container(data, "sample")
    sections = {name: container[name].tobytes() for name in container.names()}
    tables = [name for name in sections if not name.endswith(".fst") and name != "metadata"]
    refused = 0
    for name in tables * 12:
        table = bytearray(sections[name])
        for _ in range(1 + len(table) // 60):
            table[random.randrange(len(table))] = random.choice(
                [0, 1, 2, 3, 255, random.randrange(256)]
            )
        with contextlib.suppress(fstlib.LimitError):
            try:
                use(pack(sections | {name: bytes(table[: random.choice([None, None, 9])])}))
            except fstlib.GrammarFileError:
                refused += 1
    assert refused > len(tables)


def test_other_files_are_named_for_what_they_are(tmp_path, data):
    for content, message in [
        (b"", "not a compiled grammar"),
        (b"lexicon Root\n", "not a compiled grammar"),
        (data[:8] + b"\x63" + data[9:], "format version 99"),
    ]:
        (tmp_path / "g").write_bytes(content)
        with pytest.raises(fstlib.GrammarFileError, match=message):
            fstlib.load(tmp_path / "g")
    for path, message in (tmp_path, "cannot read"), ("turkish", "no grammar is named turkish"):
        with pytest.raises(fstlib.GrammarFileError, match=message):
            fstlib.load(path)
