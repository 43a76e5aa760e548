"""What has been released must keep working: these lists may grow, but never shrink."""

import inspect
import re

import pytest

import dicewright
from dicewright import farkle
from tests.samples import ROOT

PARAMETERS = {
    "Die": "id name weights joker",
    "Estimate": "mean error turns",
    "Inventory": "dice badges custom_dice",
    "Loadout": "dice throw_mean bust_chance turn_mean",
    "Progress": "fraction proving best",
    "Rules": "scoring cut_points gallows_points eye_points tin_headstart silver_headstart "
    "gold_headstart multiply_longer_sets balatro_scores_alone jokers_only_score wiki_weights",
    "Solution": "loadouts proven considered",
    "TurnReport": "throw_mean bust_chance turn_mean scores bank_from",
    "analyse_turn": "dice goal rules badge",
    "game_dice": "rules",
    "read_inventory": "data",
    "simulate_rule_of_thumb": "dice goal die_bonus bank_at turns seed rules badge cancelled",
    "solve": "inventory objective goal prove rules badge progress cancelled",
    "write_inventory": "inventory",
}


def test_the_public_names():
    assert dicewright.__all__ == ["CancelledError", "InputError", "__version__"]
    assert farkle.__all__ == list(PARAMETERS)


@pytest.mark.parametrize("name", PARAMETERS)
def test_the_public_parameters(name):
    assert list(inspect.signature(getattr(farkle, name)).parameters) == PARAMETERS[name].split()


def test_the_documented_example_prints_what_it_says(capsys):
    page = (ROOT / "docs" / "command-line-and-library.md").read_text(encoding="utf-8")
    code = re.search(r"```python\n(.*?)```", page, re.DOTALL)[1]
    exec(code, {})  # noqa: S102
    assert capsys.readouterr().out.splitlines() == re.findall(r"  # (.*)", code)
