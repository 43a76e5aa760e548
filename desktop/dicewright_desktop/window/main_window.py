"""The window that holds the panels."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDragLeaveEvent, QDropEvent, QShowEvent
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMessageBox, QTabWidget

from dicewright_desktop.services import Services
from dicewright_desktop.settings import GEOMETRY
from dicewright_desktop.sources import Importer, Source, sources_of_data, sources_of_files
from dicewright_desktop.widgets.text import Label
from dicewright_desktop.window.contents import PANELS, WORKSPACES
from dicewright_desktop.window.docks import Dock, PanelKind, Panels
from dicewright_desktop.window.drop_overlay import DropOverlay
from dicewright_desktop.window.menus import build_menus
from dicewright_desktop.window.routing import describe, route
from dicewright_desktop.window.shared_keys import SharedKeys
from dicewright_desktop.window.workspaces import Workspace, Workspaces

_PREFERRED_SIZE = QSize(1340, 760)
_FRAME_ALLOWANCE = QSize(16, 48)


class MainWindow(QMainWindow):
    def __init__(
        self,
        services: Services,
        panels: Mapping[str, PanelKind] = PANELS,
        workspaces: Sequence[Workspace] = WORKSPACES,
    ) -> None:
        super().__init__()
        self._services = services
        self.setWindowTitle("Dicewright")
        self.setAcceptDrops(True)
        self.setDockNestingEnabled(True)
        self.setTabPosition(Qt.DockWidgetArea.AllDockWidgetAreas, QTabWidget.TabPosition.North)
        if not self.restoreGeometry(services.settings.get(GEOMETRY)):
            self.resize(_PREFERRED_SIZE.boundedTo(self.screen().availableSize() - _FRAME_ALLOWANCE))

        self._no_panels = Label("Every panel is closed. The View menu brings them back.")
        self._no_panels.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setCentralWidget(self._no_panels)
        self._no_panels.hide()
        self.save_problem = Label(tone="warning")
        self.statusBar().addPermanentWidget(self.save_problem)
        self._told: set[str] = set()
        self._save_problems: dict[object, str] = {}
        for documents in services.documents:
            documents.save_problem.connect(partial(self._show_save_problem, documents))
            documents.noticed.connect(self._show_new_notices, Qt.ConnectionType.QueuedConnection)
        services.journal.save_problem.connect(partial(self._show_save_problem, services.store))
        self._show_save_problem(None, "")

        self.overlay = DropOverlay(self)
        self.docks = {panel_id: self._dock(panel_id, kind) for panel_id, kind in panels.items()}
        self.panels = Panels(self.docks)
        self.workspaces = Workspaces(self, self.docks, workspaces, services.settings)
        self.keys = SharedKeys(self, self.docks, self.workspaces)
        build_menus(self, services, self.panels, self.docks, self.workspaces, self.import_sources)
        self.workspaces.switched.connect(self._enter_workspace)
        self._explain_empty_window()

    def open_files(self, paths: Sequence[Path]) -> None:
        self.import_sources(sources_of_files(paths))

    def import_sources(self, sources: Sequence[Source], asked: Importer | None = None) -> None:
        for importer, batch in route(sources, self._importers, asked):
            importer.take(batch)

    def show_notices(self, notices: Sequence[str]) -> None:
        if notices := [each for each in notices if each not in self._told]:
            self._told.update(notices)
            box = QMessageBox(QMessageBox.Icon.Warning, "Your saved data", "", parent=self)
            box.setTextFormat(Qt.TextFormat.PlainText)
            box.setText("\n\n".join(notices))
            box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            box.open()

    def showEvent(self, event: QShowEvent) -> None:
        if not event.spontaneous():
            self._enter_workspace()
        super().showEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText():
            # Accepting a proposed move would tell the source to delete the original.
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()
            self.overlay.say(describe(sources_of_data(event.mimeData()), self._importers))

    def dragLeaveEvent(self, _event: QDragLeaveEvent) -> None:
        self.overlay.hide()

    def dropEvent(self, event: QDropEvent) -> None:
        self.overlay.hide()
        self.import_sources(sources_of_data(event.mimeData()))
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.workspaces.remember()
        self._services.settings.set(GEOMETRY, self.saveGeometry())
        self._services.jobs.close()
        super().closeEvent(event)

    def _importers(self) -> Iterator[Importer]:
        for dock in map(self.docks.__getitem__, self.workspaces.nearest_first()):
            if dock.kind.imports and (importer := dock.build().importer):
                yield importer

    def _dock(self, panel_id: str, kind: PanelKind) -> Dock:
        dock = Dock(self, kind, self._services)
        dock.setObjectName(panel_id)
        dock.visibilityChanged.connect(self._explain_empty_window)
        dock.built.connect(partial(self._listen_to, panel_id))
        return dock

    def _listen_to(self, panel_id: str) -> None:
        panel = self.panels[panel_id]
        panel.attention_wanted.connect(partial(self._bring_forward, panel_id))
        panel.import_wanted.connect(partial(self.import_sources, asked=panel.importer))
        panel.status_message.connect(self._show_status)

    def _bring_forward(self, panel_id: str) -> None:
        if self.docks[panel_id].isHidden():
            self.workspaces.switch_to_home_of(panel_id)
        self.docks[panel_id].show()
        self.docks[panel_id].raise_()

    @Slot()
    def _enter_workspace(self) -> None:
        """Builds what is in view before it is painted, and gives the first of them the keys."""
        if layout := self.layout():
            layout.activate()
        docks = map(self.docks.__getitem__, self.workspaces.nearest_first())
        if in_view := [dock.build() for dock in docks if dock.in_view]:
            in_view[0].take_focus()

    @Slot()
    def _show_new_notices(self) -> None:
        self.show_notices(self._services.notices)

    @Slot()
    def _explain_empty_window(self) -> None:
        self._no_panels.setVisible(all(dock.isHidden() for dock in self.findChildren(QDockWidget)))

    @Slot(str)
    def _show_status(self, message: str) -> None:
        self.statusBar().showMessage(message, 6000)

    def _show_save_problem(self, saver: object, problem: str) -> None:
        self._save_problems[saver] = problem
        problem = next(filter(None, self._save_problems.values()), "")
        if problem or not self._services.store.on_disk:
            self.save_problem.show_if_any(f"Changes are not being saved. {problem}".strip())
        else:
            self.save_problem.show_if_any("")
