"""Labels and tooltips that never read the user's text as HTML."""

from html import escape
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QPalette
from PySide6.QtWidgets import QLabel, QWidget

Tone = Literal["normal", "quiet", "good", "warning"]

# The theme puts its "good" and "warning" colours into two roles that nothing else uses.
_ROLES = {
    "normal": QPalette.ColorRole.WindowText,
    "quiet": QPalette.ColorRole.PlaceholderText,
    "good": QPalette.ColorRole.LinkVisited,
    "warning": QPalette.ColorRole.BrightText,
}


class Label(QLabel):
    def __init__(
        self,
        text: str = "",
        *,
        tone: Tone = "normal",
        scale: float = 1,
        bold: bool = False,
        wrap: bool = False,
        centred: bool = False,
    ) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setWordWrap(wrap)
        if centred:
            self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setFont(scaled(self.font(), scale, bold=bold))
        self.set_tone(tone)

    def set_tone(self, tone: Tone) -> None:
        self.setForegroundRole(_ROLES[tone])

    def show_if_any(self, text: str) -> None:
        self.setText(text)
        self.setVisible(bool(text))


def digits_wide(widget: QWidget, digits: int) -> int:
    """A width that follows the size of the font."""
    return widget.fontMetrics().horizontalAdvance("0" * digits)


def scaled(font: QFont, scale: float, *, bold: bool = False) -> QFont:
    sized = QFont(font)
    sized.setPointSizeF(font.pointSizeF() * scale)
    sized.setBold(bold)
    return sized


def tooltip(text: str) -> str:
    """Qt guesses whether a tooltip is HTML, so the only safe one is HTML with the text escaped."""
    return f"<p style='white-space: pre'>{escape(text)}</p>"


def wrapped_tooltip(text: str) -> str:
    return f"<p style='white-space: pre-wrap'>{escape(text)}</p>"
