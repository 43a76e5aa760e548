"""Arrangements of panels, each of which remembers its own layout."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtWidgets import QDockWidget, QMainWindow

from dicewright_desktop.settings import WORKSPACE, Settings, layout_of

_AREA = Qt.DockWidgetArea.LeftDockWidgetArea


@dataclass(frozen=True, slots=True)
class Workspace:
    id: str
    title: str
    widths: Mapping[str, int]
    """Its panels from left to right, each with its share of the window."""


class Workspaces(QObject):
    switched = Signal()

    def __init__(
        self,
        window: QMainWindow,
        docks: Mapping[str, QDockWidget],
        workspaces: Sequence[Workspace],
        settings: Settings,
    ) -> None:
        super().__init__(window)
        self._window, self._docks, self._settings = window, docks, settings
        self.all = workspaces
        remembered = settings.get(WORKSPACE)
        self.current = next((each for each in workspaces if each.id == remembered), workspaces[0])
        self._restore()

    def switch(self, workspace: Workspace) -> None:
        self.remember()
        self.current = workspace
        self._settings.set(WORKSPACE, workspace.id)
        self._restore()
        self.switched.emit()

    def switch_to_home_of(self, panel_id: str) -> None:
        home = next((each for each in (self.current, *self.all) if panel_id in each.widths), None)
        if home and home is not self.current:
            self.switch(home)

    def nearest_first(self) -> list[str]:
        """The ids of all panels, starting with those of this workspace."""
        return list(dict.fromkeys([*self.current.widths, *self._docks]))

    def remember(self) -> None:
        self._settings.set(layout_of(self.current.id), self._window.saveState())

    def reset(self) -> None:
        widths = self.current.widths
        for dock in self._docks.values():
            dock.setFloating(False)
            self._window.removeDockWidget(dock)
        for panel_id in self.nearest_first():
            self._window.addDockWidget(_AREA, self._docks[panel_id], Qt.Orientation.Horizontal)
            self._docks[panel_id].setVisible(panel_id in widths)
        scale = self._window.width() / sum(widths.values())
        self._window.resizeDocks(
            [self._docks[panel_id] for panel_id in widths],
            [round(width * scale) for width in widths.values()],
            Qt.Orientation.Horizontal,
        )

    def _restore(self) -> None:
        # The default goes first, to place any panel that the saved layout has never heard of.
        self.reset()
        self._window.restoreState(self._settings.get(layout_of(self.current.id)))
