"""The answer, above the plot."""

from collections.abc import Sequence

from PySide6.QtWidgets import QPushButton, QSizePolicy

from dicewright._words import figure, listed
from dicewright_desktop.panels.distributions.series import Series
from dicewright_desktop.widgets.card import Card
from dicewright_desktop.widgets.layouts import beside
from dicewright_desktop.widgets.text import Label

_LEVEL = 1e-9


class Headline(Card):
    def __init__(self) -> None:
        super().__init__()
        self.figure = Label(scale=2.6, bold=True)
        self.sentence = Label(wrap=True)
        self.sentence.setMinimumWidth(120)
        self.stop_button = QPushButton("&Stop")
        self.stop_button.hide()
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        line = beside(
            self.figure, self.sentence, self.stop_button, stretch=self.sentence, parent=self
        )
        line.setContentsMargins(12, 4, 12, 6)
        line.setSpacing(12)

    def say(self, sentence: str, *, stoppable: bool = False) -> None:
        self.figure.setText("–")
        self.sentence.setText(sentence)
        self.stop_button.setVisible(stoppable)

    def show_series(self, series: Sequence[Series]) -> None:
        best, *rest = sorted(series, key=lambda each: -round(each.distribution.mean, 9))
        checks = all(each.is_check for each in series)
        lines = [f"{'to succeed' if checks else 'on average'}, from {best.title}"]
        if rest:
            lines.append(_lead(best, rest, checks=checks))
        self.say("\n".join(lines))
        self.figure.setText(best.reaching(1) if checks else figure(best.distribution.mean))


def _lead(best: Series, rest: Sequence[Series], *, checks: bool) -> str:
    mean, second = best.distribution.mean, rest[0]
    lead = mean - second.distribution.mean
    if level := [each.letter for each in rest if mean - each.distribution.mean < _LEVEL]:
        words = f"Level with {listed(level)}."
    elif checks:
        words = f"{second.letter} is next, at {second.reaching(1)}."
    else:
        words = f"{figure(lead) if lead >= 0.005 else 'Under 0.01'} more than {second.letter}."
    armor = {each.build.target.armor_class for each in (best, *rest) if each.build}
    return words + " The builds face different armour classes." * (len(armor) > 1)
