"""How the pane orders settings: by what they save, the few that matter first, the rest folded away."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QToolButton, QWidget

from dsh_engine.settings.schema import Saves
from dsh_engine.settings.validation import ALL_SETTINGS
from dsh_inspector.gui.kit.icons import icon
from dsh_inspector.gui.kit.language import tr
from dsh_inspector.gui.kit.note import Note
from dsh_inspector.gui.kit.widgets import column, panel, row, with_role


class SettingGroup(NamedTuple):
    title: str
    tip: str
    first: list[str]
    folds: dict[str, list[str]]


def groups() -> dict[Saves, SettingGroup]:
    made = {
        Saves.NOTHING: SettingGroup(
            tr("What if (preview only)"), tr("Changes the preview only, and is never exported."), [], {}
        ),
        Saves.RESENDING: SettingGroup(tr("Saves resending"), tr("Fewer tokens in every later request."), [], {}),
        Saves.GENERATION: SettingGroup(tr("Saves generation"), tr("Output tokens that are never produced."), [], {}),
    }
    titles = {
        "budget": tr("Budget limits"),
        "squeeze": tr("Compression"),
        **dict.fromkeys(("host", "live"), tr("Compaction, tools, live mode")),
    }
    for name, one in ALL_SETTINGS.items():
        group = made[one.saves]
        if one.primary or one.saves is Saves.NOTHING:
            group.first.append(name)
        else:
            title = tr("Effort and brevity") if one.saves is Saves.GENERATION else titles[name.partition(".")[0]]
            group.folds.setdefault(title, []).append(name)
    return made


class Disclosure(QWidget):
    """Its fields are made when it is first opened, which keeps the window's start quick."""

    def __init__(self, title: str, names: list[str], make_field: Callable[[str], QWidget]) -> None:
        super().__init__()
        self.names = names
        self.button = with_role(QToolButton(), "flat")
        self.button.setObjectName("fold")
        self.button.setText(title)
        self.button.setAccessibleName(title)
        self.button.setCheckable(True)
        self.button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.button.toggled.connect(self._set_open)
        self._make_field = make_field
        self._count = Note("accent", wrap=False)
        self._fields = column()
        self._body = panel(self._fields)
        self._head = row(self.button, None, self._count)
        self._head.setContentsMargins(5, 0, 12, 0)
        self.setLayout(column(self._head, self._body))
        self._set_open(False)

    def show_changes(self, changed: Collection[str]) -> None:
        count = sum(name in changed for name in self.names)
        self._count.show_text(f"● {count}" if count else "")
        self._count.setToolTip(tr("{count} changed", count=count))
        self.button.setAccessibleDescription(self._count.toolTip() if count else "")

    def _set_open(self, is_open: bool) -> None:
        if is_open and not self._fields.count():
            for name in self.names:
                self._fields.addWidget(self._make_field(name))
        self.button.setIcon(icon("down" if is_open else "right"))
        self._body.setVisible(is_open)
