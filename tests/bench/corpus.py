"""The time and memory of building a corpus, beside tagging alone, and of each query.

    python tests/bench/corpus.py news.tsv.gz FOLDER --copies 10

The file has the columns id, genre, title and body, in Turkish. Each copy gets other ids and another
year, but brings no new words. Every run is a new process, and FOLDER keeps the corpus.
"""

import argparse
import gzip
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

QUERIES = (
    "frequencies",
    "frequencies --unit form",
    "frequencies --unit suffix",
    "frequencies --unit syllable",
    "concordance kitap",
    "concordance zürafa",
    "concordance /ADJ kitap",
    "summary",
    "growth",
    "zipf",
    "ngrams",
    "ngrams -n 3",
    "collocations",
    "collocations karar",
    "terms",
    "keywords --where genre=spor",
    "history kitap",
    "trends",
    "loanwords --list loans.txt",
    "sample sample.jsonl --weights weights.csv --join",
)


def measure(name, *arguments, folder):
    """The memory is that of the largest process."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "fstlib", *map(str, arguments)]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, cwd=folder)
    _, status, usage = os.wait4(process.pid, 0)
    seconds, busy = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    figures = f"{seconds:.1f} | {busy:.1f} | {usage.ru_maxrss / 1024:.0f}"
    print(f"| {name} | {'failed' if status else figures} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("news", type=Path)
    parser.add_argument("corpus", type=lambda name: Path(name).resolve())
    parser.add_argument("--copies", type=int, default=1)
    parser.add_argument("--jobs", default="1")
    given = parser.parse_args()
    print("| Command | Seconds | CPU seconds | MB |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if not given.corpus.exists():
            with (
                open(folder / "news.tsv", "w", encoding="utf-8") as table,
                open(folder / "news.txt", "w", encoding="utf-8") as text,
            ):
                table.write("date\tid\tgenre\ttitle\tbody\n")
                for copy in range(given.copies):
                    with gzip.open(given.news, "rt", encoding="utf-8") as rows:
                        for number, row in enumerate(rows):
                            table.write(f"{2000 + copy + number % 2}\t{copy}-{row}")
                            text.write(row.split("\t")[3] + "\n")
            tagging = "-g", "tr", "--jobs", given.jobs
            if given.copies == 1:
                measure("tag", "tag", *tagging, "news.txt", folder=folder)
            measure("build", "corpus", "build", *tagging, given.corpus, "news.tsv", folder=folder)
        (folder / "loans.txt").write_text("kitap\nsaat\ntelefon\n")
        (folder / "weights.csv").write_text("genre,weight\nspor,1\nekonomi,1\nguncel,1\n")
        for query in QUERIES:
            command, *rest = query.split()
            measure(query, "corpus", command, given.corpus, *rest, folder=folder)


if __name__ == "__main__":
    main()
