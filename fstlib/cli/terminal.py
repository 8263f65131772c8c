"""Text for a terminal: its colour and its width."""

import os

BOLD, DIM, RED, YELLOW, CYAN = "1", "2", "31", "33", "36"
_VISIBLE = {code: 0x2400 + code for code in range(32)} | dict.fromkeys(range(127, 160), 0xFFFD)


def styled(text: str, style: str = "") -> str:
    """Text for a terminal, in which control characters are shown and not obeyed."""
    text = text.translate(_VISIBLE)
    return f"\x1b[{style}m{text}\x1b[0m" if style and not os.environ.get("NO_COLOR") else text


def width(text: str) -> int:
    from wcwidth import wcswidth

    return int(wcswidth(text.translate(_VISIBLE)))
