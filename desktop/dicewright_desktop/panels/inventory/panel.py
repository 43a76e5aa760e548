"""Puts the Inventory panel together."""

from functools import partial

from PySide6.QtCore import QPoint, Qt, Slot
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QMenu, QPushButton, QVBoxLayout

from dicewright.farkle import Die
from dicewright.farkle._catalogue import ORDINARY
from dicewright_desktop.panels import Panel
from dicewright_desktop.panels.inventory.editing import Editing
from dicewright_desktop.panels.inventory.model import InventoryModel
from dicewright_desktop.panels.inventory.search_box import SearchBox
from dicewright_desktop.panels.inventory.transfer import Transfer, summarise
from dicewright_desktop.panels.inventory.view import InventoryView
from dicewright_desktop.services import Services
from dicewright_desktop.settings import OWNED_ONLY, RULES
from dicewright_desktop.widgets.actions import action
from dicewright_desktop.widgets.check_box import CheckBox
from dicewright_desktop.widgets.notice import Notice
from dicewright_desktop.widgets.text import Label

_Key = QKeySequence.StandardKey


class InventoryPanel(Panel):
    title = "Inventory"

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        self.chooser = QComboBox(minimumContentsLength=8)
        self.chooser.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.chooser.setAccessibleName("Inventory")
        self.manage_button = QPushButton("Manage")
        self.notice = Notice()
        self.model = InventoryModel(services.inventories)
        self.view = InventoryView(self.model)
        self.view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.search = SearchBox(self.view)
        self.owned_only = CheckBox("&Owned only")
        self.owned_only.setChecked(services.settings.get(OWNED_ONLY))
        self.summary = Label(tone="quiet", wrap=True)
        self.custom_button = QPushButton("Custom die…")
        self.transfer = Transfer(self, self.notice)
        self._editing = Editing(self, self.notice)
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("0" * 36))
        self._lay_out()
        self._add_actions()

        self.chooser.activated.connect(self._on_chosen)
        self.search.textChanged.connect(self._refresh_rows)
        self.search.inventory_pasted.connect(self.transfer.paste)
        self.owned_only.toggled.connect(self._on_owned_only)
        self.view.customContextMenuRequested.connect(self._show_row_menu)
        self.custom_button.clicked.connect(self._new_die)
        services.inventories.changed.connect(self._refresh)
        services.settings.changed.connect(self._on_setting)
        # Queued, so that it outlasts the edit that caused it.
        services.inventories.conflict.connect(self._warn, Qt.ConnectionType.QueuedConnection)
        self._refresh()

    def take_focus(self) -> None:
        self.search.setFocus()

    def _lay_out(self) -> None:
        layout = QVBoxLayout(self)
        layout.setContentsMargins(8, 8, 4, 4)
        for stretching, *rest in (
            (self.chooser, self.manage_button),
            (self.notice,),
            (self.search, self.owned_only),
            (self.view,),
            (self.summary, self.custom_button),
        ):
            line = QHBoxLayout()
            layout.addLayout(line, int(stretching is self.view))
            line.addWidget(stretching, 1)
            for widget in rest:
                line.addWidget(widget)

    def _add_actions(self) -> None:
        editing, transfer = self._editing, self.transfer
        self.file_actions = [
            action(self, "&New inventory…", editing.new_inventory, _Key.New),
            action(self, "&Duplicate inventory", editing.duplicate_inventory),
            action(self, "&Rename inventory…", editing.rename_inventory),
            action(self, "De&lete inventory", editing.delete_inventory),
            action(self, "&Import inventory…", transfer.choose_files, _Key.Open),
            action(self, "&Export inventory…", transfer.export, "Ctrl+E"),
        ]
        clipboard = [
            action(self, "&Copy inventory", transfer.copy, "Ctrl+Shift+C"),
            action(self, "&Paste inventory or link", transfer.paste, _Key.Paste),
        ]
        self.edit_actions = [
            *clipboard,
            action(self, "&Find a die or badge", self._find, _Key.Find),
            action(self, "New custom &die…", self._new_die),
        ]
        menu = QMenu(self)
        menu.addActions(self.file_actions + clipboard)
        menu.insertSeparator(self.file_actions[-2])
        self.manage_button.setMenu(menu)

    def _find(self) -> None:
        self.attention_wanted.emit()
        self.search.activateWindow()
        self.search.setFocus()
        self.search.selectAll()

    @Slot(str)
    def _warn(self, message: str) -> None:
        self.notice.say(message, "warning")

    @Slot()
    def _new_die(self) -> None:
        self.search.clear()
        self._editing.define_die()

    @Slot(int)
    def _on_chosen(self, position: int) -> None:
        self.notice.hide()
        self.services.inventories.select(self.chooser.itemData(position))

    @Slot(bool)
    def _on_owned_only(self, checked: bool) -> None:
        self.services.settings.set(OWNED_ONLY, checked)

    @Slot(object)
    def _on_setting(self, setting: object) -> None:
        if setting is RULES or setting is OWNED_ONLY:
            self._refresh_rows()

    @Slot()
    def _refresh(self) -> None:
        inventories = self.services.inventories
        self.chooser.clear()
        for key, name in inventories.names().items():
            self.chooser.addItem(name, key)
        self.chooser.setCurrentIndex(self.chooser.findData(inventories.key))
        owns_any = inventories.current.dice or inventories.current.badges
        self.summary.setText(
            summarise(inventories.current) if owns_any else "Click a die to add one."
        )
        self._refresh_rows()

    @Slot()
    def _refresh_rows(self) -> None:
        rules = self.services.settings.get(RULES)
        self.model.refresh(self.search.text(), self.owned_only.isChecked(), rules)

    @Slot(QPoint)
    def _show_row_menu(self, position: QPoint) -> None:
        die = self.view.item(self.view.currentIndex())
        if not isinstance(die, Die) or die.id == ORDINARY:
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        count = self.model.count(die)
        for text, new_count in (
            ("Add one", count + 1),
            ("Remove one", count - 1),
            ("Remove all", 0),
        ):
            choice = action(menu, text, partial(self.model.set_count, die, new_count))
            choice.setEnabled(bool(count or new_count > 0))
            menu.addAction(choice)
        if die in self.model.inventory.custom_dice:
            menu.addSeparator()
            menu.addAction(action(menu, "Edit die…", partial(self._editing.define_die, die)))
            menu.addAction(action(menu, "Delete die", partial(self._editing.delete_die, die)))
        menu.popup(self.view.viewport().mapToGlobal(position))
