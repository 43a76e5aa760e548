"""What each badge does, in a line."""

from dicewright._words import counted
from dicewright.farkle._catalogue import Badge
from dicewright.farkle._rules import Rules
from dicewright.farkle._scoring import FORMATIONS, SET_MULTIPLIERS


def describe_badge(badge: Badge, rules: Rules) -> str:
    amount = f"{badge.amount or 0:g}"
    if badge.effect in FORMATIONS:
        faces, field = FORMATIONS[badge.effect]
        return f"{'+'.join(map(str, faces))} scores {getattr(rules, field):,} (unverified)"
    if badge.effect in SET_MULTIPLIERS:
        sets = "Three or more" if rules.multiply_longer_sets else "Exactly three"
        return f"{sets} {SET_MULTIPLIERS[badge.effect]}s score ×{amount} (unverified)"
    if badge.effect == "starting_points":
        return f"Start on {getattr(rules, f'{badge.tier}_headstart'):,} points (unverified)"
    some_dice = counted(int(badge.amount or 0), "die", "dice")
    effect = {
        "cancel_opponent_badge": "Cancels the opponent's badge",
        "extra_die": "Add a die to a throw",
        "multiply_last_hold": "Double the points just held",
        "multiply_turn": f"Bank a turn at ×{amount}",
        "reroll_matching": f"Reroll {some_dice} that match",
        "reroll_up_to": f"Reroll {'' if badge.amount == 1 else 'up to '}{some_dice}",
        "rethrow_bust": "Throw again after a bust",
        "set_die_to": f"Turn a die into a {amount}",
    }[badge.effect]
    if badge.uses is None:
        return effect
    times = {1: "once", 2: "twice"}.get(badge.uses, f"{badge.uses} times")
    return f"{effect}, {times} a match"
