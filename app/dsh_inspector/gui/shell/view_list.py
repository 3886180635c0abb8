"""The views in the middle of the window. Each is imported when it is first wanted."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtWidgets import QWidget

from dsh_inspector.gui.kit.language import tr
from dsh_inspector.gui.workspace import Workspace


class ViewSpec(NamedTuple):
    """A view's stored name, its shown title, and how to make it."""

    name: str
    title: str
    make: Callable[[Workspace], QWidget]
    uses_pyqtgraph: bool = False


def _overview(workspace: Workspace) -> QWidget:
    from dsh_inspector.gui.views.overview.view import OverviewView

    return OverviewView(workspace)


def _inspect(workspace: Workspace) -> QWidget:
    from dsh_inspector.gui.views.inspect.view import InspectView

    return InspectView(workspace)


def _context(workspace: Workspace) -> QWidget:
    from dsh_inspector.gui.views.context.view import ContextView

    return ContextView(workspace)


def _tune(workspace: Workspace) -> QWidget:
    from dsh_inspector.gui.views.tune.view import TuneView

    return TuneView(workspace)


def view_specs() -> list[ViewSpec]:
    return [
        ViewSpec("overview", tr("Overview"), _overview),
        ViewSpec("inspect", tr("Inspect"), _inspect),
        ViewSpec("context", tr("Context"), _context, uses_pyqtgraph=True),
        ViewSpec("tune", tr("Tune"), _tune, uses_pyqtgraph=True),
    ]
