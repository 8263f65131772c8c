"""Whether a mention names something that can be mentioned in that way."""

from ...diagnostics import Fault, did_you_mean
from .script import Column, Mention, Script


def check_names(mention: Mention, script: Script) -> None:
    for name in mention.names:
        if name in script.tables:
            continue
        if name not in script.patterns:
            known = (each for each in (*script.tables, *script.patterns) if " " not in each)
            label = did_you_mean(
                name, known, f"define it under `LEXICON {name}` or `PATTERN {name}`"
            )
            raise Fault(f"no lexicon or pattern is named `{name}`", mention.span, label)
        if not script.patterns[name].lines:
            label = f"add one after line {script.patterns[name].span.line}"
            raise Fault(f"pattern `{name}` has no lines", mention.span, label)
        if not mention.left == mention.right == Column(name):
            message = f"`{name}` is a pattern, and only a lexicon has sides and columns"
            raise Fault(message, mention.span, f"write `{name}` alone")
