# uv run --group packaging pyinstaller --noconfirm packaging/dsh-inspector.spec
#
# Built and tested on Linux. The parts for Windows and macOS are UNTESTED.
# The result is a folder: a single file would unpack itself for each command, and each time dsh starts the engine.

import re
import sys
from importlib.metadata import version
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

NAME = "dsh-inspector"
HERE = Path(SPECPATH)  # noqa: F821

# Optional imports of our dependencies, which would bring in whatever the build environment has.
UNUSED_MODULES = [
    *("_pytest", "hypothesis", "jsonschema", "mypy", "pip", "pytest", "setuptools", "tkinter", "readline"),
    *("PySide6.QtDBus", "PySide6.QtNetwork", "PySide6.QtTest", "pyqtgraph.examples", "pyqtgraph.opengl"),
    *("hf_xet", "huggingface_hub"),  # tokenizers needs them only for downloads, which we make ourselves.
    "zstandard.backend_cffi",  # For PyPy.
]
UNUSED_QT_FILES = re.compile(
    r"""
      /plugins/(egldeviceintegrations|generic|networkinformation|tls)/
    | /platforms/(lib)?q(eglfs|linuxfb|minimal|vkkhrdisplay|vnc)
    | /imageformats/(?!(lib)?qsvg)
    | qgtk3 | virtualkeyboard | opengl32sw
    | Qt6?(EglF|Network|Pdf|Qml|Quick|VirtualKeyboard)
    | PySide6/.*translations/(?!qtbase_zh_CN)
    """,
    re.VERBOSE,
)
# A desktop has the other system libraries, and its graphics drivers and font settings need its own versions of them.
CARRIED_LINUX_LIBRARIES = [
    *("libbz2*", "libcrypto*", "libffi*", "liblzma*", "libsqlite3*", "libssl*", "libuuid*", "libexpat*", "libmpdec*"),
    *(f"libxcb-{name}.*" for name in ("cursor", "icccm", "image", "keysyms", "render-util", "shape", "util")),
]


def in_use(files):
    return [file for file in files if not UNUSED_QT_FILES.search(Path(file[0]).as_posix())]


analysis = Analysis(
    [str(HERE / "frozen_main.py")],
    # Commands are imported by name.
    hiddenimports=[*collect_submodules("dsh_inspector"), *collect_submodules("dsh_engine")],
    # --version, the About box and the price catalogue read the metadata.
    datas=[*collect_data_files("dsh_resources"), *copy_metadata(NAME), *copy_metadata("genai-prices")],
    excludes=UNUSED_MODULES,
)
if sys.platform == "linux":
    analysis.exclude_system_libraries(CARRIED_LINUX_LIBRARIES)
# It names the folder that the bundle was built in.
datas = [file for file in analysis.datas if Path(file[0]).name != "direct_url.json"]
modules = PYZ(analysis.pure)


def program(name, *, console):
    icon = str(HERE / "icons" / f"{NAME}.ico") if sys.platform == "win32" else None
    return EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)


# Only Windows takes standard input and output from a windowed program. Commands and the live engine need them, so
# there the window has a second program, which opens no console.
programs = [program(NAME, console=sys.platform != "darwin")]
if sys.platform == "win32":
    programs.append(program(f"{NAME}-gui", console=False))
folder = COLLECT(*programs, in_use(analysis.binaries), in_use(datas), name=NAME, upx=False)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{NAME}.app",
        icon=str(HERE / "icons" / f"{NAME}.icns"),
        bundle_identifier=f"app.{NAME}",
        version=version(NAME),
        info_plist={"CFBundleLocalizations": ["en", "zh_CN"], "NSHighResolutionCapable": True},
    )
