"""Tell a misspelling by the much commoner spelling that lies next to it.

Wahington is in two passages, and Washington, one edit away, in hundreds. The shorter a word is, the
more real words lie next to it by chance (Kant, kent), so the commoner its neighbour must be.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping

from turkish_entries import lower

ASCII = str.maketrans("çğıöşüâîû", "cgiosuaiu")
LETTERS = "abcdefghijklmnopqrstuvwxyz"

# A stem of the other lexicons counts as at least this many passages.
LISTED = 10
# How many times commoner the same letters with other diacritics must be.
DIACRITIC_ODDS = 3
# The same for a spelling one edit away, by the least length of the word. Shorter words pass.
EDIT_ODDS = {8: 2, 6: 12, 5: 60}


def skeleton(word: str) -> str:
    """A word without its capitals and Turkish diacritics."""
    return lower(word).translate(ASCII)


def edits(word: str) -> Iterator[str]:
    """The word with a letter dropped, added, replaced, or swapped with the next."""
    for cut in range(len(word) + 1):
        head, tail = word[:cut], word[cut:]
        yield head + tail[1:]
        yield head + tail[1:2] + tail[:1] + tail[2:]
        for letter in LETTERS:
            yield head + letter + tail
            yield head + letter + tail[1:]


class Spellings:
    """In how many passages each spelling occurs, whatever its capitals and its suffix after '."""

    def __init__(self, passages: Mapping[str, int], stems: Iterable[str]) -> None:
        self.counts: Counter[str] = Counter()
        for word, count in passages.items():
            self.counts[lower(word.partition("'")[0])] += count
        self.support = self.counts | Counter(dict.fromkeys(map(lower, stems), LISTED))
        self.commonest: dict[str, str] = {}
        for word, _ in self.support.most_common():
            self.commonest.setdefault(skeleton(word), word)

    def is_typo(self, word: str) -> bool:
        """Whether a word of the corpora is a slip for a commoner one."""
        count, letters = self.counts[lower(word)], skeleton(word)
        if self.outnumbers(letters, word, DIACRITIC_ODDS * count):
            return True
        # Nobody types a foreign letter by accident: Sébastien.
        if not letters.isascii():
            return False
        odds = [each for length, each in EDIT_ODDS.items() if len(word) >= length]
        # Slips seldom repeat, so each further passage counts for more.
        return bool(odds) and any(
            self.outnumbers(near, word, min(odds) * count**2) for near in edits(letters)
        )

    def outnumbers(self, letters: str, word: str, needed: int) -> bool:
        """Whether a spelling of these letters, other than the word, has this many passages."""
        other = self.commonest.get(letters)
        return other is not None and other != lower(word) and self.support[other] >= needed
