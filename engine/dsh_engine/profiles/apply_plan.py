"""Deciding where each change must be written to take effect, or why it cannot be."""

from dataclasses import dataclass

from dsh_engine.messages import InspectorError, Message, say
from dsh_engine.profiles.changes import Changes
from dsh_engine.profiles.notes import merged, notes_on
from dsh_engine.profiles.patching.dialect import same
from dsh_engine.profiles.patching.layers import ConfigRow, LayerKind
from dsh_engine.profiles.patching.patch_file import PatchFile
from dsh_engine.profiles.patching.saving import FileEdit
from dsh_engine.profiles.plugins import LIVE, State, deciding_row
from dsh_engine.profiles.profiles import Profile
from dsh_engine.profiles.row_changes import RowChange, row_changes_for
from dsh_engine.settings.disclosure import shown_id


@dataclass(frozen=True)
class ApplyPlan:
    """`granted` holds once `edits` are saved. Each of the `obstacles` says why something else is not written.

    `needs_home_patch` tells that allowing an edit of the home patch would clear an obstacle.
    """

    profile: Profile
    edits: tuple[FileEdit, ...]
    granted: tuple[RowChange, ...]
    obstacles: tuple[Message, ...]
    notes: tuple[Message, ...]
    needs_home_patch: bool

    def diff(self) -> str:
        return "".join(edit.diff() for edit in self.edits)


class _HomeWins(InspectorError):
    pass


def plan_apply(
    profile: Profile, changes: Changes, *, home_patch: bool = False, log_format: int | None = None
) -> ApplyPlan:
    """The home patch serves every profile, so it is edited only if `home_patch` allows it and it has the last word."""
    row_changes = row_changes_for(profile, changes)
    draft, granted, refusals = profile, [], []
    for change in row_changes:
        try:
            draft = _grant(draft, change, home_patch)
            granted.append(change)
        except InspectorError as refusal:
            refusals.append(refusal)
    edits = (FileEdit(profile.patch, draft.patch), FileEdit(profile.home_patch, draft.home_patch))
    return ApplyPlan(
        profile,
        tuple(edit for edit in edits if edit.before.data != edit.after.data),
        tuple(granted),
        merged(refusal.message for refusal in refusals),
        merged(notes_on(row_changes, profile, log_format)),
        any(isinstance(refusal, _HomeWins) for refusal in refusals),
    )


def row_for(change: RowChange, profile: Profile) -> ConfigRow | None:
    plugin = change.plugin
    if plugin is None:
        return deciding_row(profile.tree, change.row_id)
    return deciding_row(profile.tree, plugin.row_id, plugin.package, any_preset=True)


def holds(change: RowChange, row: ConfigRow | None) -> bool:
    if change.key == "disabled":
        return (row is None or row.disabled_at is not None) is change.value
    return row is not None and same(row.config, change.value)


def missing_row(change: RowChange, profile: Profile) -> Message:
    plugin = change.plugin
    if plugin is None:
        return say("The profile {name} does not run {row}.", name=profile.name, row=change.row_id)
    if plugin is LIVE:
        return say("Only the live plugin has these settings. Install it with: dsh-inspector live install")
    if profile.plugins[plugin].state is State.DISABLED:
        return say(
            "{plugin} is installed, but switched off in the profile {name}. Switch it on in dsh first.",
            plugin=plugin.title,
            name=profile.name,
        )
    return say(
        "{plugin} is not installed in the profile {name}. Install it with: {command}",
        plugin=plugin.title,
        name=profile.name,
        command=plugin.install_command(profile.name),
    )


def _grant(profile: Profile, change: RowChange, home_patch: bool) -> Profile:
    # An earlier edit may have moved the row within its file.
    row = change.row and row_for(change, profile)
    if holds(change, row):
        return profile
    if row is None or (change.plugin is None and change.key == "config" and row.disabled_at):
        raise InspectorError(missing_row(change, profile))
    if not profile.folder.is_dir():
        raise InspectorError(say("dsh has not created the profile {name} yet. Start it once.", name=profile.name))
    file = _edit(profile, row, change, home_patch)
    if file.data == (profile.patch if file.path == profile.patch.path else profile.home_patch).data:
        raise InspectorError(_out_of_reach(change))
    # Another copy of the row, or an earlier entry for it, may have the last word now.
    return _grant(profile.with_file(file), change, home_patch)


def _out_of_reach(change: RowChange) -> Message:
    return say("No patch entry can change {row} in this profile. Edit the patch file by hand.", row=change.title)


def _edit(profile: Profile, row: ConfigRow, change: RowChange, home_patch: bool) -> PatchFile:
    place = row.place_of(change.key)
    file = place.layer.file if place.layer.is_users else None
    if file and place.layer.kind is LayerKind.HOME and not home_patch:
        raise _HomeWins(
            say(
                "The home patch overrides this profile for {row} ({file}, line {line}), so an entry in the profile"
                " would have no effect.",
                row=change.title,
                file=str(file.path),
                line=file.line_of(place.route),
            )
        )
    if change.key == "disabled" and not change.value and row.parent and row.parent.disabled_at:
        raise InspectorError(say("A group that is turned off holds {row}.", row=change.title))
    if file and change.key == "disabled" and not change.value:
        return file.unset(place.route, change.key)
    if profile.tree.is_addressable(row):
        return (file or profile.patch).override(row.id, place.route if file else None, change.key, change.value)
    if file:
        return file.assign(place.route, change.key, change.value)
    if row.preset:
        raise InspectorError(
            say(
                "The shipped preset {preset} runs {row}, and no patch entry reaches into it. Copy"
                " that preset into your patch file (dsh --profile {name} --dump-config prints it), and apply again.",
                row=change.title,
                preset=shown_id(row.preset.id),
                name=profile.name,
            )
        )
    raise InspectorError(_out_of_reach(change))
