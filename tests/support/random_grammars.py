"""Seeded random rules and lexicons."""

from definitions import Environment, Rule, source

LETTERS = "abc"
RESTING = [("a", "a"), ("b", "b"), ("c", "c"), ("+", ""), ("<A>", "a")]
CENTRES = [
    ("a", "b"),
    ("a", "c"),
    ("b", ""),
    ("c", "a"),
    ("+", "c"),
    ("<A>", "b"),
    ("", "c"),
    ("a", "a"),
]


def pattern(random, pairs, depth=2, edges=True):
    kind = random.choice(
        ["pair"] * 5 + ["choice", "optional", "difference", "sequence", "repetition"] * bool(depth)
    )
    if kind == "pair":
        lexical, surface = random.choice(pairs)
        if edges and random.random() < 0.08:
            return ("edge",)
        if len({pair[0] == pair[1] for pair in pairs}) == 1:  # rewrite rules have no sides
            return random.choice([("pair", lexical, surface)] * 4 + [("pair", None, None)])
        return "pair", random.choice([lexical, lexical, None]), random.choice([surface, None])
    count = 1 if kind in ("optional", "repetition") else 2
    return kind, *(pattern(random, pairs, depth - 1, edges) for _ in range(count))


def environment(random, pairs):
    def side():
        return "sequence", *(pattern(random, pairs) for _ in range(random.choice([0, 1, 1, 2])))

    contexts, exceptions = (
        [(side(), side()) for _ in range(random.choice(n))] for n in ([1, 1, 2], [0, 0, 1])
    )
    return Environment(
        contexts, exceptions, random.choice(pairs) if random.random() < 0.15 else None
    )


def two_level(random):
    """The possible pairs, and rules over them."""
    centres = random.choices(CENTRES, k=random.randint(1, 4))
    pairs = sorted({*RESTING, *centres})
    rules = [
        Rule(c, random.choice(["=>", "<=", "<=>", "<=>", "/<="]), environment(random, pairs))
        for c in centres
    ]
    if ("", "c") in pairs:
        rules.append(Rule(("", "c"), "/<=", Environment([(("pair", "", "c"), ("sequence",))], [])))
    return pairs, rules


def rules_source(rules, filters):
    lines = ["default +:0 <A>:a"]
    for number, rule in enumerate(rules):
        lines += [
            f'rule "{number}"',
            f"    {source(('pair', *rule.centre))} {rule.operator} {rule.environment.source()}",
        ]
        lines += [
            f'    overrides "{n}"' for n in range(number) if rule.demands and rules[n].demands
        ]
        lines += ["    filters"] * filters
    return "\n".join(lines) + "\n"


def lexical_forms(random, count):
    symbols = [*LETTERS, *LETTERS, "+", "<A>", "z"]
    return sorted({tuple(random.choices(symbols, k=random.randint(1, 4))) for _ in range(count)})


def cyclic_lexicon(random):
    """Lexicons with weights, ambiguity, empty sides, tags that share their start, and cycles."""

    def text(symbols, shortest):
        return "".join(random.choices(symbols, k=random.randint(shortest, 3))) or "0"

    tags = ["+T", "+Ta", "+U", "^D"]
    lines = ["lexicon Root", "    -> Stems (One) Two", "lexicon Stems"]
    for _ in range(8):
        stem = text("abcç", 1)
        lexical = random.choice([stem, stem, text("abc", 1)])
        lines.append(f"    {stem} : {lexical} weight {random.choice([0, 0, 0.5, 2])}")
    if random.random() < 0.4:
        lines.append(f"    match {random.choice(['? ?* a', '[ ? - b ]* ?', 'c ? 0:<A>'])} weight 4")
    for name, onward in ("One", ["Two", "(Two)"]), ("Two", ["One", "Two"]):
        lines.append(f"lexicon {name}")
        for number in range(4):
            loops = number and random.random() < 0.3
            lexical = "+" + "a" * loops + text(["a", "b", "<A>"], 0).strip("0")
            continuation = f" -> {random.choice(onward)}" if loops else ""
            analysis, weight = text(tags, 1), random.choice([0, 0, 1.25])
            lines.append(f"    {analysis} : {lexical}{continuation} weight {weight}")
    return "\n".join(lines) + "\n"
