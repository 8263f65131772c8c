"""A slow, plain interpreter of the definitions in docs/language.md. It shares no code with morphc.

A word is a list of (lexical, surface) pairs between two edges. A pattern is a tuple whose first
item is its kind. `source` writes the same pattern in the grammar language.
"""

from dataclasses import dataclass
from itertools import product

EDGE = ("#", "#")


def ends(pattern, word, start):
    """Every position at which a match that begins at `start` can end."""
    kind, *parts = pattern
    if kind == "edge":
        return {start + 1} if word[start : start + 1] == [EDGE] else set()
    if kind == "pair":
        fits = start < len(word) and word[start] != EDGE
        fits = fits and all(
            want in (None, has) for want, has in zip(parts, word[start], strict=True)
        )
        return {start + 1} if fits else set()
    if kind == "choice":
        return {end for part in parts for end in ends(part, word, start)}
    if kind == "optional":
        return {start} | ends(parts[0], word, start)
    if kind == "difference":
        return ends(parts[0], word, start) - ends(parts[1], word, start)
    found = {start}
    if kind == "sequence":
        for part in parts:
            found = {end for position in found for end in ends(part, word, position)}
        return found
    while more := {end for position in found for end in ends(parts[0], word, position)} - found:
        found |= more
    return found


def source(pattern, paired=True):
    kind, *parts = pattern
    if kind == "edge":
        return ".#."
    if kind == "pair":
        return ":".join("?" if side is None else side or "0" for side in parts[: 1 + paired])
    items = [source(part, paired) for part in parts]
    return {
        "choice": f"{{ {', '.join(items)} }}",
        "optional": f"( {' '.join(items)} )",
        "difference": f"[ {' - '.join(items)} ]",
        "sequence": f"[ {' '.join(items)} ]" if items else "",
        "repetition": f"[ {' '.join(items)} ]*",
    }[kind]


@dataclass
class Environment:
    contexts: list
    exceptions: list
    skipped: tuple | None = None

    def holds(self, before, after):
        def any_of(contexts):
            return any(
                any(
                    len(b) in ends(left, b, i)
                    for b in self._views(before)
                    for i in range(len(b) + 1)
                )
                and any(ends(right, a, 0) for a in self._views(after))
                for left, right in contexts
            )

        return any_of(self.contexts) and not any_of(self.exceptions)

    def _views(self, word):
        """The word with any of its skipped pairs left out."""
        options = [([pair], []) if pair == self.skipped else ([pair],) for pair in word]
        return [[pair for kept in choice for pair in kept] for choice in product(*options)]

    def source(self, paired=True):
        def written(contexts):
            return [f"{source(left, paired)} _ {source(right, paired)}" for left, right in contexts]

        lines = written(self.contexts) + [f"except {line}" for line in written(self.exceptions)]
        if self.skipped:
            lines.append(f"skip {source(('pair', *self.skipped), paired)}")
        return "\n    ".join(lines)


@dataclass
class Rule:
    """Of two `<=` rules, the later overrides the earlier."""

    centre: tuple
    operator: str
    environment: Environment

    @property
    def demands(self):
        return self.operator in ("<=", "<=>")


def obeys(word, rules):
    for i in range(1, len(word) - 1):
        pair, before, after = word[i], word[:i], word[i + 1 :]
        own = [rule for rule in rules if rule.centre == pair]
        restricting = [rule for rule in own if rule.operator in ("=>", "<=>")]
        if restricting and not any(rule.environment.holds(before, after) for rule in restricting):
            return False
        if any(rule.operator == "/<=" and rule.environment.holds(before, after) for rule in own):
            return False
        if _demanded(pair[0], before, after, rules) not in (None, pair):
            return False
    for gap in range(1, len(word)):
        if _demanded("", word[:gap], word[gap:], rules) not in (None, word[gap - 1], word[gap]):
            return False
    return True


def _demanded(lexical, before, after, rules):
    for rule in reversed(rules):
        if rule.demands and rule.centre[0] == lexical and rule.environment.holds(before, after):
            return rule.centre
    return None


def surfaces(symbols, pairs, rules):
    """The surfaces of a lexical form, with at most one insertion in a row."""
    gap = [[], *([pair] for pair in pairs if not pair[0])]
    slots = [gap]
    for symbol in symbols:
        slots += [[[pair] for pair in pairs if pair[0] == symbol] or [[(symbol, symbol)]], gap]
    words = (
        [EDGE, *(pair for slot in choice for pair in slot), EDGE] for choice in product(*slots)
    )
    return {"".join(surface for _, surface in word[1:-1]) for word in words if obeys(word, rules)}


def rewritten(text, target, replacement, environment, optional):
    """Leftmost, longest replacement. A target of None inserts."""
    word = [EDGE, *((letter, letter) for letter in text), EDGE]

    def rest(start):
        last = start == len(word) - 1
        passed = {""} if last else {word[start][0] + tail for tail in rest(start + 1)}
        candidates = ends(target, word, start) if target else {start}
        matches = [end for end in candidates if environment.holds(word[:start], word[end:])]
        if not matches:
            return passed
        replaced = {replacement + tail for tail in (rest(max(matches)) if target else passed)}
        return replaced | passed if optional else replaced

    return rest(1)
