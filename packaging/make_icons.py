"""Draws the PNG, ICO and ICNS icons from the SVG. Run it after changing that: uv run python packaging/make_icons.py"""

import struct
from pathlib import Path

from PySide6.QtCore import QBuffer, QIODevice, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from dsh_resources import FOLDER

SVG = FOLDER / "icons" / "dsh-inspector.svg"
SIZES = (16, 24, 32, 48, 64, 128, 256)
# Apple's codes for PNG pictures: the plain ones, then those for doubled pixels.
ICNS_SIZES = {b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic11": 32, b"ic12": 64, b"ic13": 256, b"ic14": 512}


def png(size: int) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(SVG)).render(painter)
    buffer = QBuffer()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    image.save(buffer, "PNG")  # type: ignore[call-overload]
    return bytes(buffer.data().data())


# Qt writes both containers, but with one size only.
def ico() -> bytes:
    pictures = {size: png(size) for size in SIZES}
    directory, offset = struct.pack("<3H", 0, 1, len(pictures)), 6 + 16 * len(pictures)
    for size, picture in pictures.items():
        directory += struct.pack("<4B2H2I", size % 256, size % 256, 0, 0, 1, 32, len(picture), offset)
        offset += len(picture)
    return directory + b"".join(pictures.values())


def icns() -> bytes:
    def chunk(code: bytes, data: bytes) -> bytes:
        return code + struct.pack(">I", 8 + len(data)) + data

    return chunk(b"icns", b"".join(chunk(code, png(size)) for code, size in ICNS_SIZES.items()))


def main() -> None:
    for size in SIZES:
        (FOLDER / "desktop" / f"{size}x{size}.png").write_bytes(png(size))
    icons = Path(__file__).with_name("icons")
    (icons / "dsh-inspector.ico").write_bytes(ico())
    (icons / "dsh-inspector.icns").write_bytes(icns())


if __name__ == "__main__":
    main()
