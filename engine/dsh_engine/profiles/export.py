"""Changed settings as a patch file of their own, for `dsh --patch` or for pasting."""

from typing import NamedTuple

from dsh_engine.messages import Message, say
from dsh_engine.profiles.apply_plan import missing_row
from dsh_engine.profiles.changes import Changes
from dsh_engine.profiles.notes import merged, notes_on
from dsh_engine.profiles.patching.render import block
from dsh_engine.profiles.plugins import LIVE
from dsh_engine.profiles.profiles import Profile
from dsh_engine.profiles.row_changes import RowChange, row_changes_for

_HEADER = "# Exported by dsh-inspector. Use it with: dsh --patch FILE"


class Export(NamedTuple):
    text: str
    notes: tuple[Message, ...]


def export_patch(profile: Profile | None, changes: Changes, *, log_format: int | None = None) -> Export:
    """Always possible. Where an entry would not take effect in the profile, a note says so."""
    row_changes = row_changes_for(profile, changes)
    lines, notes = [], []
    for change in row_changes:
        if profile and (note := _without_effect(change, profile)):
            notes.append(note)
        if change.row is None and change.plugin is LIVE:
            # An entry would replace the rest of the row's config, which says how to start the engine.
            notes.append(say("The live settings are left out: they need a profile that has the live plugin."))
            continue
        if change.row is None and change.plugin and change.plugin.origin:
            lines.append(
                f"# Needs {change.plugin.title}: {change.plugin.install_command(profile.name if profile else None)}"
            )
        lines += block([{"id": change.row_id, change.key: change.value}])
    text = "".join(f"{line}\n" for line in (_HEADER, *(lines or ["[]"])))
    return Export(text, merged([*notes, *notes_on(row_changes, profile, log_format)]))


def _without_effect(change: RowChange, profile: Profile) -> Message | None:
    if change.row is None:
        return missing_row(change, profile)
    if profile.tree.is_addressable(change.row):
        return None
    return say(
        "The profile {name} runs {row} inside a preset or group, which this file's entries do not reach.",
        name=profile.name,
        row=change.title,
    )
