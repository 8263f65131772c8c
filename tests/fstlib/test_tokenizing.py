"""Sentences and tokens of running text."""

import io
import unicodedata
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import fstlib
from fstlib import limits
from fstlib.tagging.splitting import Splitter
from fstlib.text import Blocks


@cache
def tagger(language):
    return fstlib.load(language).tagger


def cut(language, text, layout="text"):
    """Tokens with spaces between, a + inside a contraction, and a | between sentences."""
    sentences = tagger(language).tokenize(text, layout)
    return " | ".join("".join("+" * t.joined + t.form + " " for t in s).strip() for s in sentences)


ENGLISH = {
    "Dr. Smith left. Mr. Jones stayed.": "Dr. Smith left . | Mr. Jones stayed .",
    "J. R. R. Tolkien wrote it.": "J. R. R. Tolkien wrote it .",
    "The U.S. Army left the U.S. It rained.": "The U.S. Army left the U.S. | It rained .",
    "So do I. Then we left.": "So do I . | Then we left .",
    "I said no. John laughed.": "I said no . | John laughed .",
    "See No. 5, e.g. the top.": "See No. 5 , e.g. the top .",
    "Pens, ink, etc. are here.": "Pens , ink , etc. are here .",
    "I don't, can't and won't.": "I do +n't , ca +n't and wo +n't .",
    "She’d’ve said I’M gonna": "She +’d +’ve said I +’M gon +na",
    "You cannot take the dogs' bone": "You can +not take the dogs +' bone",
    "'dogs' at O'Neill's at 5 o'clock": "' dogs ' at O'Neill +'s at 5 o'clock",
    "It cost $1,234.50 (20%) at 10:30.": "It cost $ 1,234.50 ( 20 % ) at 10:30 .",
    "Call 713-555-0199 by 10/08/99, the 21st": "Call 713-555-0199 by 10/08/99 , the 21st",
    "a well-known non-profit e-mail": "a well - known non-profit e-mail",
    "tea and/or coffee/milk at AT&T": "tea and/or coffee / milk at AT&T",
    "Write to jo.doe@example.org.": "Write to jo.doe@example.org .",
    "(See https://example.org/a_(b)?q=1.)": "( See https://example.org/a_(b)?q=1 . )",
    "Open example.com or notes.txt, @jo #fun": "Open example.com or notes.txt , @jo #fun",
    "Nice!😀👍🏽 We won :-) Go 👩‍👩‍👧🇹🇷": "Nice ! 😀 👍🏽 | We won :-) Go 👩‍👩‍👧 🇹🇷",
    'He said, "Go." Then he left.': 'He said , " Go . " | Then he left .',
    '"Why?" she asked. "Now!"': '" Why ? " she asked . | " Now ! "',
    "Wait... what? No way!!": "Wait ... what ? | No way !!",
    "it works. i like it! do you": "it works . | i like it ! | do you",
    "1. Mix it. 2. Bake it.": "1 . Mix it . | 2 . Bake it .",
    "Yes--no—maybe": "Yes -- no — maybe",
    "A Title\nThe text starts.": "A Title | The text starts .",
    "One line that\ngoes on.\n\nand more": "One line that goes on . | and more",
    "A long line that a program has wrapped, about\nLondon.": (
        "A long line that a program has wrapped , about London ."
    ),
}
TURKISH = {
    "Prof. Dr. Ayşe Kaya geldi. Oturdu.": "Prof. Dr. Ayşe Kaya geldi . | Oturdu .",
    "3. sınıfta 2. Dünya Savaşı'nı okudu.": "3. sınıfta 2. Dünya Savaşı'nı okudu .",
    "II. Mehmet XV. yüzyılda yaşadı.": "II. Mehmet XV. yüzyılda yaşadı .",
    "Yıl 1999. Ali doğdu.": "Yıl 1999 . | Ali doğdu .",
    "Sonuç 3. Bu yeter.": "Sonuç 3 . | Bu yeter .",
    "Yaşı 25.": "Yaşı 25 .",
    "Ankara’ya TBMM'den 3'üncü kez": "Ankara’ya TBMM'den 3'üncü kez",
    "%5'i 1.250,75 TL'ye 14.30'da": "%5'i 1.250,75 TL'ye 14.30'da",
    "Elma, armut vb. şeyler aldı.": "Elma , armut vb. şeyler aldı .",
    '"Gelecek misin?" diye sordu.': '" Gelecek misin ? " diye sordu .',
    "Eve geldi.Sonra uyudu.": "Eve geldi . | Sonra uyudu .",
    "Dr.Ahmet e-posta attı": "Dr. Ahmet e-posta attı",
    "Ankara-İstanbul maçı 3-1 bitti": "Ankara - İstanbul maçı 3-1 bitti",
    "'Gel' dedi": "' Gel ' dedi",
    "Koç A.Ş.'nin payı": "Koç A.Ş.'nin payı",
}


@pytest.mark.parametrize(
    ("language", "text", "tokens"),
    [(name, *case) for name, cases in (("en", ENGLISH), ("tr", TURKISH)) for case in cases.items()],
)
def test_text_is_cut_as_the_treebanks_cut_it(language, text, tokens):
    assert cut(language, text) == tokens


def test_each_layout_has_its_own_boundaries():
    text = "Hi. Don't\ngo, Jo\n\nNew York"
    assert cut("en", text) == "Hi . | Do +n't go , Jo | New York"
    assert cut("en", text, "paragraphs") == "Hi . | Do +n't | go , Jo | New York"
    assert cut("en", text, "lines") == "Hi . Do +n't | go , Jo | New York"
    assert cut("en", text, "tokens") == "Hi. Don't | go, Jo | New York"
    forms = [[token.form for token in s] for s in tagger("en").tokenize(text, "words")]
    assert forms == [["Hi. Don't", "go, Jo"], ["New York"]]
    with pytest.raises(fstlib.InputError, match="no layout is named `line`"):
        cut("en", text, "line")


def test_decomposed_letters_and_invisible_characters_stay_in_their_words():
    text = unicodedata.normalize("NFD", "Çocuğun gözü,") + " ki\u00adtap\u00a0okudu \u200b"
    [tokens] = fstlib.load("tr").tag_text(text)
    assert [token.lemma for token in tokens] == ["çocuk", "göz", ",", "kitap", "oku"]


def test_a_sentence_and_a_token_have_a_longest_size():
    sentences = tagger("en").tokenize("word " * (2 * limits.MAX_SENTENCE_WORDS + 1))
    assert list(map(len, sentences)) == [limits.MAX_SENTENCE_WORDS] * 2 + [1]
    [tokens] = tagger("en").tag_text("x" * (limits.MAX_WORD_LENGTH + 5))
    assert [len(token.form) for token in tokens] == [limits.MAX_WORD_LENGTH, 5]


PIECES = [
    *" \n\r\t.,!?'\"()-/@:%😀\u0301\0",
    "\n\n",
    "\r\n",
    "Dr.",
    "The",
    "dog",
    "3",
    "n't",
    "no",
    "a.b",
]
TEXTS = st.lists(st.sampled_from(PIECES) | st.characters(codec="utf-8"), max_size=40).map("".join)


@given(TEXTS, st.sampled_from(["en", "tr"]))
def test_offsets_lead_back_to_all_of_the_text(text, language):
    end = 0
    for token in tagger(language).tag(text):
        assert token.form and text[token.start : token.end] == token.form
        assert token.start >= end and not any(map(_visible, text[end : token.start]))
        end = token.end
    assert not any(map(_visible, text[end:]))


@given(st.text("(\"“”).,;:'’aBçIno", min_size=1, max_size=7), st.sampled_from(["en", "tr"]))
@settings(max_examples=2000)
def test_the_quick_path_for_plain_words_agrees_with_the_splitter(chunk, language):
    tokens = tagger(language).tokenize(f"{chunk} a", "lines")[0][:-1]
    pieces = Splitter(tagger(language).grammar).split(chunk)
    assert [(t.form, t.start, t.end, t.joined) for t in tokens] == [each[:4] for each in pieces]


def _visible(character):
    return unicodedata.category(character)[0] not in "CZ"


@given(TEXTS, st.integers(1, 9), st.sampled_from(["text", "lines", "words"]))
def test_the_output_is_the_same_however_the_input_arrives(text, size, layout):
    def tagged(most):
        source, output = io.BytesIO(f"Yes, {'well ' * 12}{text}".encode()), io.BytesIO()
        blocks = Blocks(lambda _: source.read(most), "text", keep_line_ends=True)
        tagger("en").tag_files([blocks], output, layout=layout)
        return output.getvalue()

    assert tagged(size + 2) == tagged(1 << 16)
