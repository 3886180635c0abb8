"""Opens the demo as `dsh-inspector --demo` does, shows each view, and saves a patch through the export dialog.

check_install.py runs this with the Python of a clean environment, so it may import only what users install.
"""

import os
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QFileDialog

from dsh_inspector.__main__ import main
from dsh_inspector.gui.shell.view_list import view_specs
from dsh_inspector.gui.shell.window import MainWindow
from dsh_inspector.gui.work.background import all_lanes_idle


def visit(patch: Path) -> Iterator[None]:
    """Yields whenever the window needs time."""
    (window,) = (one for one in QApplication.topLevelWidgets() if isinstance(one, MainWindow))
    while not (window.workspace.has_synced and all_lanes_idle()):
        yield
    print(len(window.workspace.entries))
    for spec in view_specs():
        window.show_view(spec.name)
        yield
        while not all_lanes_idle():
            yield
    window.settings_pane.export_button.click()
    dialog = window.settings_pane.export_dialog
    dialog.choose("save")
    while not dialog.run_button.isEnabled():
        yield
    # The file dialog is modal, and is answered from its own event loop.
    QTimer.singleShot(0, lambda: choose_file(patch))
    dialog.run_button.click()
    while not (patch.exists() and all_lanes_idle()):
        yield
    dialog.reject()
    window.close()


def choose_file(path: Path) -> None:
    chooser = QApplication.activeModalWidget()
    assert isinstance(chooser, QFileDialog)
    chooser.setDirectory(str(path.parent))
    chooser.focusWidget().setProperty("text", path.name)
    chooser.accept()


def advance(steps: Iterator[None]) -> None:
    try:
        next(steps)
    except StopIteration:
        return
    except Exception:
        # The app would show a message and carry on.
        traceback.print_exc()
        os._exit(1)
    QTimer.singleShot(20, lambda: advance(steps))


if __name__ == "__main__":
    steps = visit(Path(sys.argv.pop(1)))
    run_events = QApplication.exec

    def visit_and_run(_: QApplication) -> int:
        QTimer.singleShot(0, lambda: advance(steps))
        return run_events()

    QApplication.exec = visit_and_run  # type: ignore[assignment,method-assign]
    main()
