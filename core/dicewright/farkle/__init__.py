"""The tavern dice game of Kingdom Come: Deliverance II. The names in ``__all__`` are public."""

from dicewright.farkle._catalogue import game_dice
from dicewright.farkle._die import Die
from dicewright.farkle._inventory import Inventory
from dicewright.farkle._inventory_file import read_inventory, write_inventory
from dicewright.farkle._report import TurnReport, analyse_turn
from dicewright.farkle._rule_of_thumb import Estimate, simulate_rule_of_thumb
from dicewright.farkle._rules import Rules
from dicewright.farkle._solve import Loadout, Progress, Solution, solve

__all__ = [
    "Die",
    "Estimate",
    "Inventory",
    "Loadout",
    "Progress",
    "Rules",
    "Solution",
    "TurnReport",
    "analyse_turn",
    "game_dice",
    "read_inventory",
    "simulate_rule_of_thumb",
    "solve",
    "write_inventory",
]
