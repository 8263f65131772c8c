"""Random lexd grammars, and the acceptor of symbol pairs that the `lexd` program makes of one."""

import random
import subprocess

import pynini

SYMBOLS = [*"abcd0", "<n>", "{A}", "x\u0304", "\\:", "\\ ", "\\#"]
TAGS = ["x", "y", "z"]


class _Writer:
    """What can repeat is `endless`. It is never quantified, nor put before a repeated pattern or a
    `<`, as what lexd makes of that depends on the shape of a minimal automaton."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.widths = {name: self.random.choice([1, 1, 2, 3]) for name in "ABCD"}
        self.patterns = {}

    def sometimes(self, chance, text):
        return text if self.random.random() < chance else ""

    def some(self, make, least, most, between=""):
        return between.join(make() for _ in range(self.random.randint(least, most)))

    def form(self):
        return self.some(lambda: self.random.choice(SYMBOLS), 0, 2)

    def segment(self, default=False):
        tags = self.random.sample([*TAGS, "-x"][default:], self.random.randint(1, 2))
        tags = [tag for tag in tags if default or tag != "-x"] or ["y"]
        text = self.form() + self.sometimes(0.1, "[z]:") + self.form()
        text += "" if "]:" in text else self.sometimes(0.5, ":" + self.form())
        return (text or ":") + self.sometimes(0.6, f"[{','.join(tags)}]")

    def regex(self, depth=2):
        def item():
            if depth and self.random.random() < 0.4:
                return f"({self.regex(depth - 1)}){self.random.choice(['', '?', '*', '+'])}"
            return self.random.choice(["a", "<n>", "[a-c]", "(a:[bc]d)", "([a{A}]:)", "[b-]"])

        return self.some(lambda: self.some(item, 0, 2), 1, 2, "|")

    def filter(self):
        one, two, three = self.random.sample(TAGS, 3)
        lists = [one, one, f"-{one}", f"-{one}", f"{one},-{two}", f"{one} {two}"]
        lists += [f"|[{one},{two}]", f"^[{one},{two}]", f"-{three},|[{one},{two}]"]
        return self.sometimes(0.25, f"[{self.random.choice(lists)}]")

    def column(self, name, optional):
        number = f"({self.random.randint(1, self.widths[name])})"
        return name + ("?" + number if name in optional else self.sometimes(0.7, number))

    def item(self, depth, optional):
        """Its text, whether it is a pattern, and whether it is endless inside."""
        kind = self.random.random()
        if kind < 0.12 and depth:
            text, endless = self.line(depth - 1)
            return f"({text}){self.filter()}", True, endless
        if kind < 0.27 and self.patterns:
            name = self.random.choice(list(self.patterns))
            return name + self.filter(), True, self.patterns[name]
        if kind < 0.35:
            return f"[{self.segment()}]", False, False
        if kind < 0.39:
            regex = self.regex()
            return f"[/{regex}/]", False, "*" in regex or "+" in regex
        name = self.random.choice("AABBCDE")
        one, two = (self.column(name, optional) for _ in range(2))
        shapes = [one, one, f"{one}:", f":{one}", f"{one}:{two}"]
        if name == "C" and not optional:
            shapes.append(f"{one}:{self.column('D', optional)}")
        return self.random.choice(shapes) + self.filter(), False, False

    def line(self, depth=2):
        optional = self.sometimes(0.15, self.random.choice("AB"))
        text, endless, open_end, forward = "", False, False, False
        for place in range(self.random.randint(1, 4)):
            if place and self.random.random() < 0.15:
                forward = forward or open_end or self.random.random() < 0.6
                text += "> " if forward else "< "
            items, after_open_end, open_end = [], open_end, False
            for _ in range(self.random.choice([1, 1, 1, 2])):
                item, is_pattern, inside = self.item(depth, optional)
                modes = "?" if is_pattern and after_open_end else "??*+"
                mode = "" if inside else self.sometimes(0.25, self.random.choice(modes))
                items.append(item + mode)
                open_end |= inside
                endless |= inside or mode in ("*", "+")
            text += self.random.choice(["|", " | "]).join(items) + " "
        return text, endless

    def grammar(self):
        lines = []
        for name, width in self.widths.items():
            for size in [2, 1] if name in "CD" else [self.random.randint(1, 4)]:
                default = self.sometimes(0.3, "[x]")
                lines.append(f"LEXICON {name}({width}){default}")
                for _ in range(size):
                    lines.append(" ".join(self.segment(bool(default)) for _ in range(width)))
        lines.append("ALIAS A E")
        self.widths["E"] = self.widths["A"]
        for name in "P", "Q", "":
            own = [self.line() for _ in range(self.random.randint(1, 2))]
            lines += [f"PATTERN {name}" if name else "PATTERNS", *(text for text, _ in own)]
            self.patterns[name] = any(endless for _, endless in own)
        return "\n".join(lines) + "\n"


def random_lexd(seed):
    return _Writer(seed).grammar()


def by_lexd(text, labels):
    """With `labels[left, right]` on the arcs, or None if lexd refuses the text."""
    result = subprocess.run(["lexd"], input=text.encode(), capture_output=True, timeout=60)
    if result.returncode:
        return None
    special = {"@0@": "", "@_SPACE_@": " ", "@_TAB_@": "\t"}
    rows = [line.split("\t") for line in result.stdout.decode().split("\n") if line]
    fst = pynini.Fst()
    fst.add_states(2 + len(rows))
    fst.set_start(0)
    for row in rows:
        if len(row) < 4:
            fst.set_final(int(row[0]))
        else:
            label = labels[special.get(row[2], row[2]), special.get(row[3], row[3])]
            fst.add_arc(int(row[0]), pynini.Arc(label, label, 0, int(row[1])))
    return fst
