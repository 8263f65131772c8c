"""The TextMate grammars. `python -m morphc.editors.textmate FOLDER` writes them."""

import json
import sys
from pathlib import Path
from typing import Any

from .syntaxes import SYNTAXES, Region, Rule, Syntax


def grammar(syntax: Syntax) -> dict[str, Any]:
    """A rule that several regions have is in the repository once."""
    repository: dict[str, Any] = {}
    names: dict[Rule | Region, str] = {}

    def captures(rule: Rule) -> dict[str, Any]:
        numbered = enumerate(rule.styles, len(rule.styles) > 1)
        return {str(n): {"name": f"{style.value}.{syntax.name}"} for n, style in numbered if style}

    def included(rule: Rule | Region) -> dict[str, str]:
        if rule not in names:
            names[rule] = name = f"rule-{len(names) + 1}"
            if isinstance(rule, Rule):
                repository[name] = {"match": rule.pattern, "captures": captures(rule)}
            else:
                repository[name] = {
                    "begin": rule.begin.pattern,
                    "beginCaptures": captures(rule.begin),
                    "end": rule.end,
                    "patterns": list(map(included, rule.rules)),
                }
        return {"include": f"#{names[rule]}"}

    return {
        "comment": "Written by `python -m morphc.editors.textmate`: do not edit.",
        "name": syntax.name,
        "scopeName": f"source.{syntax.name}",
        "fileTypes": [ending[1:] for ending in syntax.endings],
        "patterns": list(map(included, syntax.rules)),
        "repository": repository,
    }


def write(folder: Path) -> None:
    for syntax in SYNTAXES:
        text = json.dumps(grammar(syntax), indent=1) + "\n"
        (folder / f"{syntax.name}.tmLanguage.json").write_text(text)


if __name__ == "__main__":
    write(Path(*sys.argv[1:2]))
