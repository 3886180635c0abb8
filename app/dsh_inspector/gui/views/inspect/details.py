"""What belongs to an item besides its text: its tool calls, its images, and a word on text that the log lacks."""

from collections.abc import Sequence

import msgspec
from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QAction, QImage, QImageReader, QPixmap
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QPushButton, QWidget

from dsh_engine.index.session import Item
from dsh_engine.logs.model import Call
from dsh_engine.logs.sources import LogSource
from dsh_engine.logs.spill import read_spill_file
from dsh_engine.text.controls import visible
from dsh_engine.text.rewrite import Rewrite
from dsh_engine.text.sheet import Sheet
from dsh_inspector.gui.kit.language import tr
from dsh_inspector.gui.kit.textview.canvas import Look
from dsh_inspector.gui.kit.textview.highlighting import Syntax
from dsh_inspector.gui.kit.textview.view import TextView
from dsh_inspector.gui.kit.theme import code_font
from dsh_inspector.gui.kit.widgets import ElidedLabel, action, column, label, panel, row, tool_button, tooltip
from dsh_inspector.gui.views.inspect.captions import lost_text_note
from dsh_inspector.gui.views.inspect.panes import Panes
from dsh_inspector.gui.work.background import Lane
from dsh_inspector.gui.workspace import Workspace

_THUMBNAIL = QSize(200, 88)
_MOST_THUMBNAILS = 6
_BITMAPS = (b"png", b"jpeg", b"gif", b"webp", b"bmp")
_SHOWN_ARGUMENTS = 20_000
_CALL_LINES = 7


class ItemDetails(QWidget):
    def __init__(self, workspace: Workspace, panes: Panes, tools: Sequence[QAction]) -> None:
        super().__init__()
        self._workspace, self._panes = workspace, panes
        self._image_lane, self._spill_lane = Lane(self), Lane(self)
        self.show_calls = action(
            self, tr("Show the tool call"), self._show_item, "Ctrl+I", icon_name="info", checked=False
        )
        self.title = ElidedLabel()
        self.calls = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.calls.setAccessibleName(tr("Tool call"))
        self.calls.setFont(code_font())
        self.calls.setFrameShape(QPlainTextEdit.Shape.NoFrame)
        self.note = ElidedLabel(role="warning")
        self.open_spill = QPushButton(tr("Open the full output"))
        self.open_spill.clicked.connect(self._open_spill)
        self._note_bar = panel(row(self.note, self.open_spill, margins=(10, 3)), "bar")
        self.thumbnails = [label(role="muted") for _ in range(_MOST_THUMBNAILS)]
        self._image_bar = panel(row(*self.thumbnails, None, margins=(10, 4)), "bar")
        bar = row(tool_button(self.show_calls), self.title, *map(tool_button, tools), margins=(6, 2), spacing=2)
        self.setLayout(column(panel(bar, "bar"), self.calls, self._note_bar, self._image_bar))
        workspace.item_changed.connect(self._show_item)
        panes.content_changed.connect(self._show_note)
        self._show_item()
        self._show_note()

    def _show_item(self) -> None:
        item, session, source = self._workspace.item, self._workspace.session, self._workspace.source
        calls = (
            [call for call in (item.event.call, *(block.call for block in item.event.blocks)) if call] if item else []
        )
        summary = "; ".join(f"{call.name} {call.gist()}" for call in calls)
        if item and not item.is_result:
            summary = tr("reply, calling {calls}", calls=summary) if calls else tr("reply")
        self.title.show_text(f"#{item.number}  {summary}" if item else "")
        self.calls.setVisible(self.show_calls.isChecked())
        if self.show_calls.isChecked():
            self.calls.setPlainText(visible("\n\n".join(map(_call_text, calls))) or tr("No tool call."))
            lines = min(self.calls.blockCount() + 1, _CALL_LINES)
            self.calls.setFixedHeight(lines * self.calls.fontMetrics().lineSpacing() + 10)
        self._image_bar.hide()
        self._image_lane.cancel()
        if session and item and (attachments := _attachments(item)):
            key, scale = session.entry.key, self.devicePixelRatioF()
            self._image_lane.submit(
                lambda _: [_thumbnail(source, key, one, scale) for one in attachments], self._show_images
            )

    def _show_images(self, images: list[QImage]) -> None:
        for place, thumbnail in enumerate(self.thumbnails):
            thumbnail.setVisible(place < len(images))
        for thumbnail, image in zip(self.thumbnails, images, strict=False):
            thumbnail.setAccessibleName(tr("Image"))
            thumbnail.setText(tr("The image file is missing or unreadable."))
            if not image.isNull():
                thumbnail.setPixmap(QPixmap.fromImage(image))
        self._image_bar.show()

    def _spill_path(self) -> str | None:
        content = self._panes.content
        return next((path for *_, path in reversed(content.logged.early_cuts) if path), None) if content else None

    def _show_note(self) -> None:
        note = lost_text_note(self._panes.content) if self._panes.content else ""
        self.note.show_text(note)
        self._note_bar.setVisible(bool(note))
        self.open_spill.setVisible(self._spill_path() is not None)
        self.open_spill.setToolTip(tooltip(self._spill_path() or ""))

    def _open_spill(self) -> None:
        if path := self._spill_path():
            self._spill_lane.submit(
                lambda _: Sheet(Rewrite(read_spill_file(path))), lambda sheet: self._show_spill(path, sheet)
            )

    def _show_spill(self, path: str, sheet: Sheet) -> None:
        """In our own viewer: the path comes from a log, so it is never handed to the system to open."""
        dialog, view = QDialog(self), TextView(tr("Full output"))
        view.show_sheet(sheet, Look(Syntax.OUTPUT))
        dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        dialog.setWindowTitle(visible(path))
        dialog.setLayout(column(view))
        dialog.resize(900, 600)
        dialog.show()


def _call_text(call: Call) -> str:
    arguments = call.parsed_arguments()
    lines = [
        f"  {name}: {value if isinstance(value, str) else msgspec.json.encode(value).decode()}"
        for name, value in arguments.items()
    ]
    text = "\n".join([call.name, *(lines or [f"  {call.arguments}"])])
    return text[:_SHOWN_ARGUMENTS] + "…" * (len(text) > _SHOWN_ARGUMENTS)


def _attachments(item: Item) -> list[str]:
    return [block.attachment_id for block in item.event.blocks if block.type == "image"][:_MOST_THUMBNAILS]


def _thumbnail(source: LogSource, key: str, attachment: str, scale: float) -> QImage:
    buffer = QBuffer()
    buffer.setData(QByteArray(source.read_image(key, attachment) or b""))
    reader = QImageReader(buffer)
    if bytes(reader.format().data()) not in _BITMAPS or (image := reader.read()).isNull():
        return QImage()
    image = image.scaled(
        _THUMBNAIL * scale, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    )
    image.setDevicePixelRatio(scale)
    return image
