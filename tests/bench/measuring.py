"""Timing whole processes, and printing a figure beside its peer's and its target."""

import os
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

# Users' Pythons keep their bytecode and buffer their output.
ENVIRONMENT = {
    k: v for k, v in os.environ.items() if k not in ("PYTHONDONTWRITEBYTECODE", "PYTHONUNBUFFERED")
}


def installed(program):
    return str(Path(sys.executable).with_name(program))


def run(command, source=None, target=os.devnull):
    """The seconds that a command takes."""
    with ExitStack() as files:
        stdin = files.enter_context(open(source or os.devnull, "rb"))
        stdout = files.enter_context(open(target, "wb"))
        start = time.perf_counter()
        subprocess.run(
            list(map(str, command)), stdin=stdin, stdout=stdout, env=ENVIRONMENT, check=True
        )
        return time.perf_counter() - start


def peak_megabytes(command, source=None):
    """By GNU time, since a child of this process would count this process's memory as its own."""
    with open(source or os.devnull, "rb") as stdin:
        result = subprocess.run(
            ["time", "--format=%M", *map(str, command)],
            stdin=stdin,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            env=ENVIRONMENT,
            check=True,
        )
    return int(result.stderr.split()[-1]) / 1024


def median_seconds(jobs, repeats):
    """For each of several functions that return seconds. They take turns, after a warm-up."""
    runs = [[job() for job in jobs] for _ in range(repeats + 1)][1:]
    return [sorted(column)[repeats // 2] for column in zip(*runs, strict=True)]


def header():
    print("| Work | morphc | Peer | Result | Target |\n|---|---|---|---|---|", flush=True)


def row(work, ours, peer, result, target, met):
    print(
        f"| {work} | {ours} | {peer} | {result} | {target}{'' if met else ', missed'} |", flush=True
    )


def speed_row(work, count, ours, peers, factor):
    """`peers` maps names to seconds. The fastest counts."""
    name = min(peers, key=peers.get)
    ratio = peers[name] / ours
    rates = [
        f"{count / seconds / 1000:,.0f}k/s" if count >= 100_000 else f"{seconds * 1000:.0f} ms"
        for seconds in (ours, peers[name])
    ]
    row(work, rates[0], f"{rates[1]}, {name}", f"{ratio:.1f}×", f"{factor}×", ratio >= factor)
