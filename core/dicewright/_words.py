"""Figures in a player's words, for both the window and the command line."""

from collections.abc import Sequence
from math import copysign

_NUDGE = 1e-9  # So that an exact half rounds up, whichever way its float happens to err.


def percent(chance: float) -> str:
    """Never rounds a possible thing to 0% or an uncertain one to 100%."""
    if chance <= 1e-12 or chance >= 1 - 1e-12:
        return f"{abs(chance):.0%}"
    if chance < 0.0001:
        return "<0.01%"
    if chance > 0.999:
        return ">99.9%"
    chance += _NUDGE / 1000
    return f"{chance:.2%}" if chance < 0.01 else f"{chance:.1%}"


def figure(value: float) -> str:
    """To two decimal places at most, with a true minus sign."""
    value += copysign(_NUDGE, value)
    return f"{value:z,.2f}".rstrip("0").rstrip(".").replace("-", "−")


def counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def shortened(text: str, length: int) -> str:
    return text if len(text) <= length else f"{text[: length - 1]}…"


def first_few(sentences: Sequence[str], most: int) -> list[str]:
    left = len(sentences) - most
    return [*sentences[:most], f"And {left:,} more."] if left > 0 else list(sentences)
