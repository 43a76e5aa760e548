"""The luck meter. The names in ``__all__`` are public."""

from dicewright.luck._meter import LuckReport, measure_luck
from dicewright.luck._rolls_file import read_rolls
from dicewright.luck._trial import Trial

__all__ = ["LuckReport", "Trial", "measure_luck", "read_rolls"]
