"""The window that holds the panels."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMessageBox

from dicewright_desktop.panels import Panel
from dicewright_desktop.panels.inventory.panel import InventoryPanel
from dicewright_desktop.services import Services
from dicewright_desktop.settings import GEOMETRY
from dicewright_desktop.widgets.text import Label
from dicewright_desktop.window.contents import PANELS, WORKSPACES
from dicewright_desktop.window.menus import build_menus
from dicewright_desktop.window.workspaces import Workspace, Workspaces

_PREFERRED_SIZE = QSize(1340, 760)
_FRAME_ALLOWANCE = QSize(16, 48)


class MainWindow(QMainWindow):
    def __init__(
        self,
        services: Services,
        panels: Mapping[str, type[Panel]] = PANELS,
        workspaces: Sequence[Workspace] = WORKSPACES,
    ) -> None:
        super().__init__()
        self._services = services
        self.setWindowTitle("Dicewright")
        self.setAcceptDrops(True)
        self.setDockNestingEnabled(True)
        if not self.restoreGeometry(services.settings.get(GEOMETRY)):
            self.resize(_PREFERRED_SIZE.boundedTo(self.screen().availableSize() - _FRAME_ALLOWANCE))

        self._no_panels = Label("Every panel is closed. The View menu brings them back.")
        self._no_panels.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setCentralWidget(self._no_panels)
        self._no_panels.hide()
        self.save_problem = Label(tone="warning")
        self.statusBar().addPermanentWidget(self.save_problem)
        services.inventories.save_problem.connect(self._show_save_problem)
        self._show_save_problem("")

        self.panels = {panel_id: make(services) for panel_id, make in panels.items()}
        self.docks = {panel_id: self._dock(panel_id) for panel_id in self.panels}
        self.workspaces = Workspaces(self, self.docks, workspaces, services.settings)
        build_menus(self, services, self.panels.values(), self.docks, self.workspaces)
        self._explain_empty_window()
        self.panels[next(iter(self.workspaces.current.widths))].take_focus()

    def open_files(self, paths: Sequence[Path]) -> None:
        self._inventory_panel.transfer.import_files(paths)

    def show_notices(self, notices: Sequence[str]) -> None:
        if notices:
            box = QMessageBox(QMessageBox.Icon.Warning, "Your saved data", "", parent=self)
            box.setTextFormat(Qt.TextFormat.PlainText)
            box.setText("\n\n".join(notices))
            box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            box.open()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            # Accepting a proposed move would tell the source to delete the original.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        self._inventory_panel.transfer.import_data(event.mimeData())
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.workspaces.remember()
        self._services.settings.set(GEOMETRY, self.saveGeometry())
        self._services.jobs.close()
        super().closeEvent(event)

    @property
    def _inventory_panel(self) -> InventoryPanel:
        return next(panel for panel in self.panels.values() if isinstance(panel, InventoryPanel))

    def _dock(self, panel_id: str) -> QDockWidget:
        panel = self.panels[panel_id]
        dock = QDockWidget(panel.title, self)
        dock.setObjectName(panel_id)
        dock.setWidget(panel)
        dock.visibilityChanged.connect(self._explain_empty_window)
        panel.attention_wanted.connect(dock.show)
        panel.attention_wanted.connect(dock.raise_)
        panel.status_message.connect(self._show_status)
        return dock

    @Slot()
    def _explain_empty_window(self) -> None:
        self._no_panels.setVisible(all(dock.isHidden() for dock in self.findChildren(QDockWidget)))

    @Slot(str)
    def _show_status(self, message: str) -> None:
        self.statusBar().showMessage(message, 6000)

    @Slot(str)
    def _show_save_problem(self, problem: str) -> None:
        if problem or not self._services.store.on_disk:
            self.save_problem.show_if_any(f"Changes are not being saved. {problem}".strip())
        else:
            self.save_problem.show_if_any("")
