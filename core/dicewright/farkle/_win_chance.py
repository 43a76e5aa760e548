"""The chance to win a match when both sides play their best.

It depends only on how far each side is from the goal. A turn that banks leads to a smaller sum of
the two distances, so those are solved first. A bust hands the same position to the other side,
which makes each pair of chances a fixed point; secant steps find it in about two sweeps.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from dicewright._arrays import Floats, Ints
from dicewright.farkle._cup import Cup
from dicewright.farkle._layer import Layer

_TOLERANCE = 3e-7
_SECANT_SWEEPS = 12
_STEEPEST = 0.995


@dataclass(frozen=True)
class WinChances:
    """``[own distance, other's distance]`` for each side, when it is about to throw."""

    mine: Floats
    theirs: Floats

    def swapped(self) -> "WinChances":
        return WinChances(self.theirs, self.mine)


def solve_match(
    mine: Cup, theirs: Cup, size: int, progress: Callable[[float], None] = lambda _done: None
) -> WinChances:
    """For all distances up to ``size``. ``progress`` is called often, and may raise to cancel."""
    mine.require_playable("Your")
    theirs.require_playable("The opponent's")
    alike = mine.signature == theirs.signature
    chances = np.zeros((2, size + 1, size + 1))
    chances[:, 0, 1:] = 1
    # How each chance follows the worth of a bust. Neighbours have nearly the same.
    slopes = np.full(chances.shape, 0.25)
    done = 0.0

    def turns(side: int, own: Ints, other: Ints, busts: Floats) -> Floats:
        ends = 1 - chances[1 - side][other, : own[-1] + 1].T.copy()
        ends[own, np.arange(len(own))] = busts
        layer = Layer((mine, theirs)[side].circuit, own, ends)
        layer.sweep(lambda distance: progress(done) if distance % 32 == 1 else None)
        return layer.opening

    def both_turns(own: Ints, other: Ints, busts: Floats) -> Floats:
        first = turns(0, own, other, busts[0])
        second = first if alike else turns(1, other[::-1], own[::-1], busts[1, ::-1])
        return np.stack([first, second[::-1]])

    for total in range(2, 2 * size + 1):
        own = np.arange(max(1, total - size), min(size, total - 1) + 1)
        cells = (np.arange(2)[:, None], np.stack([own, own[::-1]]), np.stack([own[::-1], own]))
        chances[cells], slopes[cells] = _fixed_points(
            both_turns, own, _extrapolated(chances, *cells).clip(0, 1), _nearby(slopes, *cells)
        )
        done += float(own.sum()) / (size * size * (size + 1) / 2)
    return WinChances(chances[0], chances[1])


def _fixed_points(
    both_turns: Callable[[Ints, Ints, Floats], Floats], own: Ints, chances: Floats, slopes: Floats
) -> tuple[Floats, Floats]:
    """Improves the guesses ``[side, position]`` along one diagonal until they hold still."""
    unsettled, other = np.arange(len(own)), own[::-1]
    last_busts, last_values = np.full_like(chances, np.nan), np.zeros_like(chances)
    sweeps = 0
    while len(unsettled):
        sweeps += 1
        busts = 1 - chances[::-1, unsettled]
        values = both_turns(own[unsettled], other[unsettled], busts)
        moved, slope = busts - last_busts[:, unsettled], slopes[:, unsettled]
        np.divide(values - last_values[:, unsettled], moved, out=slope, where=abs(moved) > 1e-10)
        slopes[:, unsettled] = slope = slope.clip(0, _STEEPEST)
        if sweeps > _SECANT_SWEEPS:
            slope = slope * 0  # Plain iteration is slow, but cannot go round in circles.
        misses = values - chances[:, unsettled]
        steps = (misses - slope * misses[::-1]) / (1 - slope * slope[::-1])
        chances[:, unsettled] = (chances[:, unsettled] + steps).clip(0, 1)
        last_busts[:, unsettled], last_values[:, unsettled] = busts, values
        # A measured slope is good to a few percent, so the error left is that share of the step.
        open_ = np.zeros(len(own), dtype=bool)
        open_[unsettled] = abs(steps).max(axis=0) > _TOLERANCE * (10 if sweeps == 2 else 1)
        unsettled = np.flatnonzero(open_ | open_[::-1])  # Alike sides read each other's mirror.
    return chances, slopes


def _extrapolated(table: Floats, sides: Ints, own: Ints, other: Ints) -> Floats:
    """From the three neighbours that are nearer the goal, or at an edge, from the one."""
    nearer, other_nearer = np.maximum(own - 1, 1), np.maximum(other - 1, 1)
    inside = table[sides, nearer, other] + table[sides, own, other_nearer]
    inside -= table[sides, nearer, other_nearer]
    return np.where((own > 1) & (other > 1), inside, _nearby(table, sides, own, other))


def _nearby(table: Floats, sides: Ints, own: Ints, other: Ints) -> Floats:
    return np.where(other > 1, table[sides, own, other - 1], table[sides, own - 1, other])
