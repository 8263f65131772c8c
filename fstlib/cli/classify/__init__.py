"""Sort documents into categories by their lemmas.

`arguments` has what the subcommands share.
"""

from ..program import Program

PROGRAM = Program(
    "morph classify",
    __name__,
    "Sort documents into categories by their lemmas.",
    "morph classify train -g tr news.csv -o topics.mcls\n"
    "morph classify predict -g tr -m topics.mcls story.txt",
    ("train", "predict", "evaluate", "explain"),
)
