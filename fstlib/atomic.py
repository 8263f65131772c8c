"""Writing a file so that readers see either the earlier content or the whole new one."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Yield a binary file that takes the place of `path` if the block ends without an error."""
    special = os.path.exists(path) and not os.path.isfile(path)  # a device or a pipe stays
    try:
        with open(path, "wb") if special else _drafted(Path(path).resolve()) as file:
            yield file
    except OSError as error:
        if error.filename and not os.fspath(error.filename).endswith(".part"):
            raise  # it names its own file, which may be one that the block reads
        raise OSError(error.errno, error.strerror, os.fspath(path)) from error


@contextmanager
def _drafted(target: Path) -> Iterator[BinaryIO]:
    draft = target.with_name(f".{os.urandom(8).hex()}.part")
    try:
        with open(draft, "xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)
