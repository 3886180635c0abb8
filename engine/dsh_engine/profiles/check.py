"""Asking the real dsh what it makes of a profile. It exits 0 on nearly anything, so its rows are compared."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from dsh_engine.messages import InspectorError, Message, say
from dsh_engine.profiles.apply_plan import holds, row_for
from dsh_engine.profiles.installed_dsh import dump_config, dumped_rows, find_dsh
from dsh_engine.profiles.patching.layers import Layer, LayerKind, Tree
from dsh_engine.profiles.profiles import Profile
from dsh_engine.profiles.row_changes import RowChange
from dsh_engine.profiles.shipped import DESKTOP_PROFILE
from dsh_engine.settings.disclosure import SECTION_OF_ROW, shown_sentence


def can_check(profile: Profile) -> bool:
    return profile.name != DESKTOP_PROFILE and find_dsh() is not None


def check_with_dsh(profile: Profile, row_changes: Sequence[RowChange], patch: Path | None = None) -> list[Message]:
    """Raise unless `dsh --dump-config` shows every change granted, given the `--patch` file if any.

    Returns the verdict, and then dsh's own warnings, without what they quote. A check that cannot run says so.
    """
    is_desktop = profile.name == DESKTOP_PROFILE
    if is_desktop or (dsh := find_dsh()) is None:
        why = say("only the desktop app may read its profile") if is_desktop else say("there is no dsh on the PATH")
        return [say("This was not checked with dsh: {why}.", why=why)]
    dump = dump_config(dsh, profile.home, profile.name, patch)
    complaints = [line for line in dump.stderr.decode(errors="replace").splitlines() if line.strip()]
    files = (profile.patch.path, profile.home_patch.path, patch and patch.absolute())
    known = [*(str(file) for file in files if file), *SECTION_OF_ROW]
    if dump.returncode:
        # The rest is a stack trace, and an excerpt of the file.
        errors = [line for line in complaints if "Error: " in line and not line.startswith(" ")] or complaints
        raise InspectorError(say("dsh refuses this profile: {cause}", cause=shown_sentence("".join(errors[:1]), known)))
    rows = dumped_rows(dump)
    seen = replace(profile, tree=Tree([Layer(LayerKind.SHIPPED, [{"insert": rows}])], profile.tree.preset))
    if missed := {change.title: None for change in row_changes if not holds(change, row_for(change, seen))}:
        raise InspectorError(say("dsh --dump-config does not show these settings for {rows}.", rows=", ".join(missed)))
    # Any other line may be the rest of a quoted text.
    own = [shown_sentence(line, known) for line in complaints if line.startswith("dsh: ")]
    warnings = [say("dsh warns: {warning}", warning=line) for line in own]
    return [say("dsh --dump-config shows these settings."), *warnings]
