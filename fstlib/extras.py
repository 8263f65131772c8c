"""Importing a library that only some features need."""

from importlib import import_module
from typing import Any

from .errors import UnsupportedError


def require(module: str, extra: str = "stats") -> Any:
    """The module, or an error that says how to install it."""
    try:
        return import_module(module)
    except ModuleNotFoundError:
        raise UnsupportedError(
            f"this needs {module.partition('.')[0]}; in morphc's folder, run "
            f'`pip install ".[{extra}]"`'
        ) from None
