"""Dice notation, exact distributions and rolling. The names in ``__all__`` are public."""

from dicewright.dice._distribution import Comparison, Distribution
from dicewright.dice._expression import Expression
from dicewright.dice._karma import KarmicDice
from dicewright.dice._limits import ExpressionError
from dicewright.dice._roll import Roll, RolledDie

__all__ = [
    "Comparison",
    "Distribution",
    "Expression",
    "ExpressionError",
    "KarmicDice",
    "Roll",
    "RolledDie",
]
