"""Draw a rule's automaton, the map of the lexicons, or one word's paths, as DOT or SVG."""

import sys
from pathlib import Path

from fstlib.atomic import replacing
from fstlib.cli.program import Argument, Arguments, UsageError

from ..drawing import draw_lexicons, draw_rule, draw_word
from ..model import ROOT
from . import compiling, positive

EXAMPLE = (
    "morphc draw english.morph --rule 'y to i' -o rule.svg\n"
    "morphc draw grammars/tr --lexicons --from Noun --depth 3 -o nouns.svg\n"
    "morphc draw x.lexc x.twol --word evleri"
)
ARGUMENTS = (
    *compiling.ARGUMENTS,
    Argument("--rule", metavar="NAME", help="a two-level rule, or a rewrite block"),
    Argument("--lexicons", action="store_true", help="the lexicons and their continuations"),
    Argument("--word", metavar="ITEM", help="the paths of a word or an analysis"),
    Argument("--from", metavar="LEXICON", help=f"where the map starts (default: {ROOT})"),
    Argument("--depth", type=positive, metavar="N", help="how many continuations the map follows"),
    Argument("--format", choices=("dot", "svg"), help="default: by the file's ending, or dot"),
    Argument("-o", "--output", metavar="FILE", help="default: standard output"),
)
_ENDINGS = {".svg": "svg", ".dot": "dot", ".gv": "dot", "": "dot"}


def run(given: Arguments) -> int:
    start = getattr(given, "from")
    if (given.rule is not None) + given.lexicons + (given.word is not None) != 1:
        raise UsageError("give one of --rule, --lexicons and --word")
    if (start or given.depth) and not given.lexicons:
        raise UsageError("--from and --depth go with --lexicons")
    format = given.format or _ENDINGS.get(Path(given.output or "").suffix.lower())
    if not format:
        raise UsageError(f"{given.output} ends in neither .svg nor .dot; give --format")
    draft = compiling.project(given).draft()
    if given.lexicons:
        diagram = draw_lexicons(draft, start or ROOT, given.depth)
    else:
        word = given.rule is None
        diagram = draw_word(draft, given.word) if word else draw_rule(draft, given.rule)
    data = (diagram.svg() if format == "svg" else diagram.dot()).encode()
    if given.output:
        with replacing(given.output) as file:
            file.write(data)
    else:
        sys.stdout.buffer.write(data)
    return 0
