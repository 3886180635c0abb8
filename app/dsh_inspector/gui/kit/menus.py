"""The menu bar, to which each part of the window adds its own actions."""

from typing import Literal

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMainWindow, QMenu

from dsh_inspector.gui.kit.language import tr

MenuName = Literal["file", "edit", "view", "go"]


class Menus:
    def __init__(self, window: QMainWindow) -> None:
        self._window = window
        titles = {"file": tr("&File"), "edit": tr("&Edit"), "view": tr("&View"), "go": tr("&Go")}
        self._menus = {name: window.menuBar().addMenu(title) for name, title in titles.items()}
        self._ends = {name: menu.addSeparator() for name, menu in self._menus.items()}

    def add(self, menu: MenuName, *actions: QAction) -> None:
        """Add a group of actions."""
        self._menus[menu].insertSeparator(self._ends[menu])
        self._menus[menu].insertActions(self._ends[menu], actions)

    def submenu(self, menu: MenuName, title: str) -> QMenu:
        made = QMenu(title, self._window)
        self._menus[menu].insertMenu(self._ends[menu], made)
        return made
