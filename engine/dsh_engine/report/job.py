"""What a report is made from."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from dsh_engine.index.session import SessionEntry
from dsh_engine.losses.pins import Pins
from dsh_engine.profiles.profiles import Profile
from dsh_engine.settings.sections import Settings
from dsh_engine.tuning.analyst import Analyst


@dataclass(frozen=True)
class ReportJob:
    """Without `with_text`, nothing that a user, a model or a tool wrote goes in: no titles, calls, paths or output.

    `on_progress` and `check` may raise to stop the work. `translate` puts a sentence of the page into `language`.
    """

    analyst: Analyst
    entries: Sequence[SessionEntry]
    settings: Settings
    pins: Pins = ()
    profile: Profile | None = None
    with_text: bool = False
    on_progress: Callable[[int, int], None] = lambda done, total: None
    check: Callable[[], None] = lambda: None
    language: str = "en"
    translate: Callable[[str], str] = str
