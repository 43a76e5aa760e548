"""The menu bar, and the buttons that switch workspace."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TypeVar

from PySide6.QtGui import QAction, QActionGroup, QKeySequence
from PySide6.QtWidgets import QDockWidget, QMainWindow, QMenu, QMessageBox, QToolButton

from dicewright import __version__
from dicewright.dice._grammar import DIALECTS
from dicewright_desktop.panels import Panel
from dicewright_desktop.services import Services
from dicewright_desktop.settings import DIALECT, THEME, Setting, Settings
from dicewright_desktop.sources import Source, sources_of_clipboard, sources_of_files
from dicewright_desktop.widgets.actions import action
from dicewright_desktop.widgets.file_dialogs import choose_files
from dicewright_desktop.window.workspaces import Workspaces

T = TypeVar("T")
_Key = QKeySequence.StandardKey
_THEMES = {"system": "Follow the &system", "light": "&Light", "dark": "&Dark"}
_ABOUT = f"""<h3>Dicewright {__version__}</h3>
<p>An offline dice companion. It never opens a network connection.</p>
<p>Face weights come from the game's item table, as published in muyuanjin/kcd2-mod-docs, and
from treyburn/farkle. Karmic dice are Tommaso Rigon's, and the luck formula is Christer's.
Built with Qt for Python, pyqtgraph, NumPy, SciPy, Lark, RapidFuzz, markdown-it-py and
python-calamine.</p>
<p>Not affiliated with Warhorse Studios, the makers of Kingdom Come: Deliverance II.</p>"""


def build_menus(
    window: QMainWindow,
    services: Services,
    panels: Mapping[str, Panel],
    docks: Mapping[str, QDockWidget],
    workspaces: Workspaces,
    import_sources: Callable[[Sequence[Source]], None],
) -> None:
    def open_files() -> None:
        import_sources(sources_of_files(choose_files(window, services.settings, "Open")))

    def paste() -> None:
        import_sources(sources_of_clipboard())

    file, edit, view, help_menu = (
        window.menuBar().addMenu(title) for title in ("&File", "&Edit", "&View", "&Help")
    )
    undo = services.undo.createUndoAction(window, "&Undo")
    undo.setShortcuts(_Key.Undo)
    redo = services.undo.createRedoAction(window, "&Redo")
    redo.setShortcuts(_Key.Redo)
    edit.addActions([undo, redo])
    for command, word, text in (
        (undo, "Undid", services.undo.redoText),
        (redo, "Redid", services.undo.undoText),
    ):
        command.triggered.connect(partial(_report_step, window, word, text))
    edit.addAction(action(window, "&Paste a file or link", paste, _Key.Paste))
    file.addAction(action(window, "&Open…", open_files, _Key.Open))
    _add_when_opened(file, panels, lambda panel: panel.file_actions)
    _add_when_opened(edit, panels, lambda panel: panel.edit_actions)
    _add_choices(edit.addMenu("Dice &notation"), services.settings, DIALECT, DIALECTS)
    file.addAction(action(window, "&Quit", window.close, "Ctrl+Q"))

    _add_workspaces(window, view, workspaces)
    view.addSeparator()
    view.addActions([dock.toggleViewAction() for dock in docks.values()])
    view.addAction(action(window, "&Reset layout", workspaces.reset))
    view.addSeparator()
    _add_choices(view.addMenu("&Theme"), services.settings, THEME, _THEMES)

    about = partial(QMessageBox.about, window, "About Dicewright", _ABOUT)
    help_menu.addAction(action(window, "&About Dicewright", about))


def _report_step(window: QMainWindow, word: str, text: Callable[[], str], *_: object) -> None:
    """Its panel may be out of view, and it may not be the step that the player had in mind."""
    window.statusBar().showMessage(f"{word}: {text().replace('&&', '&')}", 6000)


def _add_when_opened(
    menu: QMenu, panels: Mapping[str, Panel], part: Callable[[Panel], list[QAction]]
) -> None:
    """Only then are the panels that are out of view built, to say what commands they have."""
    end = menu.addSeparator()

    def fill() -> None:
        menu.aboutToShow.disconnect(fill)
        for panel in panels.values():
            menu.insertSeparator(end)
            menu.insertActions(end, part(panel))

    menu.aboutToShow.connect(fill)


def _add_workspaces(window: QMainWindow, menu: QMenu, workspaces: Workspaces) -> None:
    group = QActionGroup(menu)
    for number, workspace in enumerate(workspaces.all, 1):
        switch = partial(workspaces.switch, workspace)
        choice = action(group, workspace.title, switch, f"Ctrl+{number}")
        _offer(menu, group, choice, chosen=workspace is workspaces.current)
        button = QToolButton(autoRaise=True)
        button.setDefaultAction(choice)
        window.statusBar().addPermanentWidget(button)
    choices = dict(zip((each.id for each in workspaces.all), group.actions(), strict=True))
    workspaces.switched.connect(lambda: choices[workspaces.current.id].setChecked(True))


def _add_choices(
    menu: QMenu, settings: Settings, setting: Setting[T], titles: Mapping[T, str]
) -> None:
    group = QActionGroup(menu)
    for value, title in titles.items():
        choice = action(group, title, partial(settings.set, setting, value))
        _offer(menu, group, choice, chosen=value == settings.get(setting))


def _offer(menu: QMenu, group: QActionGroup, choice: QAction, *, chosen: bool) -> None:
    choice.setCheckable(True)
    choice.setChecked(chosen)
    menu.addAction(group.addAction(choice))
