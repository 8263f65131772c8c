"""Random twolc files and xfst expressions, to compare with what HFST makes of them."""

from random import Random

LETTERS = "abcd"
SYMBOLS = (*LETTERS, "x", "q", "%'")
ANY_WORD = "LEXICON Root\n< [ a | b | c | d | x | q | %' ]* > # ;\n"
"""`q` is never in an Alphabet."""


def random_twolc(seed):
    random = Random(seed)
    choose, chance = random.choice, lambda p: random.random() < p
    pairs = random.sample(["a:b", "a:c", "b:c", "c:d", "d:0", "x:0", "0:x", "b:a"], 4)
    diacritics = chance(0.15)

    def leaf(variables):
        sides = [*LETTERS, "S", "T", *variables]
        if chance(0.5):
            return choose([*sides, "D"] if variables is not None else sides)
        # Once a diacritic has been named, HFST lets every later `?` match it.
        others = [".#.", "#", choose(pairs), *(["%'"] if diacritics else ["?", ": "])]
        return choose([f"{choose(sides)}: ", f" :{choose(sides)}", choose(others)])

    def item(variables, depth):
        if depth == 0 or chance(0.6):
            return leaf(variables)
        one, other = (row(variables, depth - 1, 1) for _ in range(2))
        single = leaf(variables)
        return choose(
            [
                *(f"[ {one} {operator} {other} ]" for operator in "||-&"),
                *(f"[ {one} ]{mark}" for mark in ("*", "+", "^2", "^1,2", f"/{single} ")),
                *(f"{mark}[ {one} ]" for mark in ("~", "$", "$.")),
                f"( {one} )",
                f"\\{single} *",
            ]
        )

    def row(variables, depth, least=0):
        return " ".join(item(variables, depth) for _ in range(random.randint(least, 2)))

    def contexts(variables):
        count = choose([1, 1, 2])
        return " ".join(f"{row(variables, 2)} _ {row(variables, 2)} ;" for _ in range(count))

    def rule(number):
        variables, where, arrow = [], "", choose(["<=>", "<=>", "=>", "<=", "/<="])
        centre = choose(pairs)
        if chance(0.25):
            variables, centre = ["X", "Y"], choose(["X:Y", "X:0", centre])
            where = f"where X in ( a c ) Y in ( b d ) {choose(['matched', 'mixed', ''])} ;"
        elif chance(0.15):
            centre = f"<[ {centre} {choose(['', '|'])} {choose([*pairs, 'c'])} ]>"
            arrow = arrow.replace("=", "==")
        elif chance(0.1):
            centre = choose(["S:0", "T:c", f"[ {centre} | {choose(pairs)} ]"])
        exceptions = f"except {contexts(variables)}" if chance(0.2) else ""
        return f'"r{number}"\n{centre} {arrow} {contexts(variables)} {exceptions} {where}\n'

    return (
        f"Alphabet a b c d x {' '.join(pairs)} ;\n"
        + "Diacritics %' ;\n" * diacritics
        + "Sets\nS = a b x ;\nT = b c d ;\nDefinitions\nD = [ a | c: ] d* ;\nRules\n"
        + "".join(rule(number) for number in range(random.randint(1, 3)))
    )


def random_expression(seed):
    random = Random(seed)
    choose = random.choice

    def language(depth):
        if depth == 0 or random.random() < 0.4:
            return choose([*"abc", *"abc", "?", "{ab}", '"+N"'])
        one, other = language(depth - 1), language(depth - 1)
        return choose(
            [
                *(f"[{one} {operator} {other}]" for operator in ("", "", "|", "|", "-", "&", "/")),
                *(f"[{one}]{mark}" for mark in ("*", "+", "^2", "^{1,2}", ".r")),
                *(f"[{mark}[{one}]]" for mark in ("~", "$", "\\", "$?", "$.")),
                f"({one})",
            ]
        )

    def filled():
        return f"[{language(1)} - []]"

    def context():
        left = choose(["", language(1), f".#. {language(1)}"])
        return f"{left} _ {choose(['', language(1), '.#.'])}"

    def replace():
        arrow = choose(["->", "->", "(->)", "@->", "@>", "->@", "<-"])
        results = ["x", "0", "x y", "[x|a]"]

        def part():
            mapping = f"{filled()} {arrow} {choose([*results, 'x ... y'])}"
            if arrow == "<-":
                mapping = f"{choose(results[2:])} <- {choose('abc')}"
            elif "@" not in arrow and random.random() < 0.15:
                mapping = f"[..] {arrow} x"
            marks = ["||", "||", "//", "\\\\", "\\/"] if arrow == "->" else ["||"]
            contexts = " , ".join(context() for _ in range(choose([1, 1, 2])))
            return f"{mapping} {choose(marks)} {contexts}" if random.random() < 0.7 else mapping

        # HFST and foma each have a reading of their own for parallel rules with these arrows.
        count = 1 if "@" in arrow or arrow == "<-" else choose([1, 1, 2])
        return f"[{' ,, '.join(part() for _ in range(count))}]"

    return choose(
        [
            lambda: language(3),
            lambda: f"[{language(2)} .x. {choose(['x', '{xy}', '0'])}] {language(1)}",
            lambda: f"[{filled()} => {language(1)} _ {language(1)}]",
            lambda: f"[a:x | b {language(1)}] {choose(['.P.', '.p.', '.O.'])} {language(2)}",
            lambda: f"{replace()} .o. {replace()}",
            *[replace] * 4,
        ]
    )()
