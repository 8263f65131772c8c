"""How long the workbench takes on the Turkish grammar, as whole commands and after an edit.

python tests/bench/workbench.py
"""

import shutil
import subprocess
import time
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from measuring import ENVIRONMENT, installed, median_seconds, run

ROOT = Path(__file__).resolve().parents[2]
EDITS = {
    "a rule": (
        "grammars/tr/sounds/voicing.morph",
        "{ p ç } and Soft in { b c }",
        "{ ç } and Soft in { c }",
    ),
    "a stem": (
        "lexicons/tr/imported/nouns.morph",
        "    kitap weight 2\n",
        "    kitap\n    zorkap\n",
    ),
}


def watch(folder):
    """From saving a file to the line with the tests' result, five times for each edit."""
    command = [installed("morphc"), "test", "--watch", folder / "grammars/tr"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, env=ENVIRONMENT
    ) as process:

        def wait_for(word):
            next(line for line in process.stdout if word in line)

        wait_for("watching")
        for name, (file, old, new) in EDITS.items():
            text, times = (folder / file).read_text("utf-8"), []
            assert old in text
            for turn in range(5):
                start = time.perf_counter()
                (folder / file).write_text(text if turn % 2 else text.replace(old, new), "utf-8")
                wait_for("passed")
                times.append(time.perf_counter() - start)
                wait_for("watching")
            print(f"| `test --watch`, after an edit to {name} | {median(times):.2f} s |")
        process.kill()


def main():
    with TemporaryDirectory() as name:
        folder = Path(name)
        for part in "grammars", "lexicons":
            shutil.copytree(ROOT / part, folder / part)
        print("| Work | Time |\n|---|---|")
        watch(folder)
        source = ROOT / "grammars/tr"
        for arguments in (
            ["test", source],
            ["why", source, "kitapı"],
            ["suggest", source, "çorap", "çorabı"],
            ["coverage", source],
            ["diff", "tr", folder / "grammars/tr"],
        ):
            (seconds,) = median_seconds([partial(run, [installed("morphc"), *arguments])], 3)
            print(f"| `{arguments[0]}` | {seconds:.1f} s |")


if __name__ == "__main__":
    main()
