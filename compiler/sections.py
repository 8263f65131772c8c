"""The sections of a compiled file, made from a grammar's automata."""

import json
from collections.abc import Callable
from concurrent.futures import Executor, Future
from typing import Any

from .automata.graph import Graph
from .automata.network import Network
from .automata.readings import readable
from .automata.transducers import transducers
from .automata.words import Words
from .checks.words import is_endless, report_endless
from .diagnostics import Report
from .model import RuleFile, is_letter
from .tables.characters import character_table, flag_table
from .tables.machine import Symbols
from .tables.strategies import listing_tables, lookup_tables

_ENDLESS = (
    "this grammar has no lexicon, and its rules drop symbols freely, so every word has endless "
    "lexical forms; it can only generate"
)
_UNCUT = (
    "this grammar does not say where its morphemes end; build it again with `--boundary SYMBOL`"
)


def start_sections(
    network: Words, facts: dict[str, Any], report: Report, two_pass_bytes: int, pool: Executor
) -> Callable[[], dict[str, bytes]] | None:
    """Start on the tables, whose builder frees the GIL. The result waits for all the sections.

    It is None if a cycle gives endless results, which is reported.
    """
    alphabet = network.alphabet
    symbols = Symbols(alphabet.names, alphabet.first_tag, alphabet.first_flag)
    bounded = {*facts.get("derivation", ()), *facts.get("repeat", ())}
    result = {"characters": character_table(alphabet), "flags": flag_table(alphabet).tobytes()}
    refusals = {} if network.boundaries else {"segment": _UNCUT}
    endless = negative = False
    tables: dict[str, Future[dict[str, bytes]]] = {}
    for name, transducer in transducers(network):
        direction = name.removeprefix("guess.")
        result[f"{name}.fst"] = transducer.to_bytes()
        negative |= bool((transducer.weight < 0).any())
        if isinstance(network, Network) and is_endless(network, transducer):
            endless |= bool(network.grammar.lexicons) or direction == "generate"
            refusals[direction] = _ENDLESS
            continue
        # Cutting a word takes longer in Python than any search, so it gets the smaller tables.
        budget = 0 if direction == "segment" else two_pass_bytes
        tables[name] = pool.submit(_lookup, network, transducer, symbols, budget)
        if direction == "generate":
            listing = name.replace("generate", "list")
            tables[listing] = pool.submit(listing_tables, transducer, symbols, bounded)
    if endless and isinstance(network, Network):
        report_endless(network, report)
        return None
    grammar = network.grammar
    metadata = {
        "symbols": alphabet.names,
        "first_tag": alphabet.first_tag,
        "first_flag": alphabet.first_flag,
        "letters": list(
            filter(is_letter, alphabet.names[alphabet.first_tag : alphabet.first_flag])
        ),
        "negative_weights": negative,
        "facts": facts,
        "refusals": refusals,
        "counts": {
            "lexicons": len(grammar.lexicons),
            "entries": len(network.entries),
            "two-level rules": len(grammar.rules)
            + sum(len(each.rules) for each in grammar.layers if isinstance(each, RuleFile)),
            "rewrite rules": len(grammar.rewrites),
        },
    }
    result["metadata"] = json.dumps(metadata, ensure_ascii=False).encode()
    return lambda: (
        result
        | {
            f"{name}.{part}": data
            for name, future in tables.items()
            for part, data in future.result().items()
        }
    )


def _lookup(network: Words, transducer: Graph, symbols: Symbols, budget: int) -> dict[str, bytes]:
    return lookup_tables(
        readable(transducer, network.alphabet, network.max_states), symbols, budget
    )
