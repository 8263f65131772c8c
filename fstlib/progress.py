"""Progress bars, on standard error when that is a terminal."""

import os
import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

_QUIET_BYTES = 500_000


def shown(items: Iterable[T], work: str, unit: str) -> Iterable[T]:
    if not sys.stderr.isatty():
        return items
    from tqdm import tqdm

    return tqdm(items, work, unit=f" {unit}", unit_scale=True, leave=False)


def metered(blocks: Iterator[str], name: str) -> Iterator[str]:
    """The blocks of a file. The bar appears only for a long one."""
    done = 0
    for block in blocks:
        yield block
        done += len(block.encode())
        if done > _QUIET_BYTES and sys.stderr.isatty():
            from tqdm import tqdm

            size = os.path.getsize(name) if os.path.isfile(name) else None
            with tqdm(
                desc=name, total=size, initial=done, unit="B", unit_scale=True, leave=False
            ) as bar:
                for later in blocks:
                    yield later
                    bar.update(len(later.encode()))
