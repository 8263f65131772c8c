"""Putting a grammar, a model and rules together into the kernel that tags a sentence."""

from __future__ import annotations

from collections.abc import Sequence
from importlib import import_module
from typing import TYPE_CHECKING

from .inventory import Inventory
from .kernel.lemmas import Lemmas
from .kernel.lexicon import Chooser, Lexicon
from .kernel.sentences import Decider
from .rules import Rule, program

if TYPE_CHECKING:
    from ..morphology import Morphology
    from .models import Model


def decider(
    grammar: Morphology, model: Model | None, method: str, rules: Sequence[Rule] = ()
) -> Decider:
    """With the method `rules`, a model gives only its labels and its lemmas."""
    constraints = [rule for rule in rules if not rule.old]
    changes = [rule for rule in rules if rule.old]
    inventory, chooser, lemmas = Inventory(grammar.facts), Chooser(), Lemmas(None, {})
    if model is not None:
        with model.reading():
            inventory = Inventory(grammar.facts, model.stored["inventory"])
            if "lemmas" in model.stored:
                lemmas = Lemmas(model.weights("lemmas", 1), model.stored["lemmas"])
            if method != "rules":
                chooser = import_module(f"{__package__}.{method}").chooser(model)
                changes = changes or model.rules()
    names = {name for rule in (*constraints, *changes) for name in rule.names()}
    return Decider(
        Lexicon(grammar, inventory, chooser, not names),
        chooser,
        lemmas,
        *(program(each, names, grammar.facts) for each in (constraints, changes)),
    )
