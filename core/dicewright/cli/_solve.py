"""``dicewright-cli solve``."""

import argparse
import sys
from pathlib import Path

from dicewright import InputError
from dicewright._words import percent
from dicewright.cli._output import Output
from dicewright.farkle import Inventory, Progress, Solution, solve
from dicewright.farkle._assumptions import assumptions
from dicewright.farkle._inventory import dice_on_hand, known_dice
from dicewright.farkle._inventory_file import read_inventory_file
from dicewright.farkle._rules import DEFAULT_GOAL, DEFAULT_RULES
from dicewright.farkle._words import list_dice, verdict

NAME = "solve"
HELP = "Find the best six dice in an inventory."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("inventory", type=Path, metavar="INVENTORY.json")
    parser.add_argument(
        "--objective",
        choices=("turn", "throw"),
        default="turn",
        help="rank by points a turn (the default) or a throw",
    )
    parser.add_argument(
        "--goal", type=int, default=DEFAULT_GOAL, help="the score that wins (default: %(default)s)"
    )
    parser.add_argument(
        "--prove", action="store_true", help="prove the ranking, however many loadouts there are"
    )


def run(options: argparse.Namespace) -> Output:
    try:
        inventory, dropped = read_inventory_file(options.inventory)
    except InputError as error:
        raise InputError(f"{options.inventory}: {error}") from error
    watched = options.prove and sys.stderr.isatty()
    solution = solve(
        inventory,
        objective=options.objective,
        goal=options.goal,
        prove=options.prove,
        progress=_show_progress if watched else None,
    )
    if watched:
        print(" " * 20, end="\r", file=sys.stderr)

    unverified = assumptions(dice_on_hand(inventory, DEFAULT_RULES), DEFAULT_RULES)
    warnings = [*dropped, *(f"Unverified: this assumes that {clause}." for clause in unverified)]
    if inventory.badges:
        warnings.append(f"Badges are not ranked, so {', '.join(inventory.badges)} played no part.")
    data = {
        "loadouts": [
            {
                "dice": loadout.dice,
                "throw_mean": loadout.throw_mean,
                "bust_chance": loadout.bust_chance,
                "turn_mean": loadout.turn_mean,
            }
            for loadout in solution.loadouts
        ],
        "proven": solution.proven,
        "considered": solution.considered,
        "badges": [],
    }
    return Output(data, _describe(solution, inventory, options), warnings)


def _show_progress(progress: Progress) -> None:
    if progress.proving:
        print(f"Proving: {progress.fraction:.0%}", end="\r", file=sys.stderr)


def _describe(solution: Solution, inventory: Inventory, options: argparse.Namespace) -> list[str]:
    dice = known_dice(inventory)
    advice = "" if solution.proven else " Add --prove to be sure."
    return [
        f"Bring: {list_dice(solution.loadouts[0].dice, dice)}",
        f"{verdict(solution)}, by points a {options.objective} "
        f"with a goal of {options.goal:,}.{advice}",
        "",
        f"{'a turn':>9}{'a throw':>9}{'bust':>8}  dice",
        *(
            f"{each.turn_mean:9,.1f}{each.throw_mean:9,.1f}{percent(each.bust_chance):>8}  "
            f"{list_dice(each.dice, dice)}"
            for each in solution.loadouts
        ),
    ]
