"""Applying changes to a profile, and taking applies back, the last first."""

import hashlib
import json
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import dropwhile
from pathlib import Path

import msgspec
import platformdirs

from dsh_engine.files import make_own_folder, save_own_file
from dsh_engine.messages import InspectorError, Message, say
from dsh_engine.profiles.apply_plan import ApplyPlan, plan_apply, plan_refresh
from dsh_engine.profiles.changes import Changes
from dsh_engine.profiles.notes import restart_advice
from dsh_engine.profiles.patching.patch_file import PatchFile, read_bytes
from dsh_engine.profiles.patching.saving import FileEdit, Saved, save_edits
from dsh_engine.profiles.profiles import Profile, read_profile
from dsh_engine.profiles.target import Target

_REMEMBERED_APPLIES = 10


@dataclass(frozen=True)
class Applied:
    """`saved` is empty if the profile held these values already, or if there were only obstacles."""

    plan: ApplyPlan
    saved: tuple[Saved, ...]
    remarks: tuple[Message, ...]


class _Written(msgspec.Struct):
    file: str
    backup: str | None
    digest: str | None


class _LastApply(msgspec.Struct):
    format: int
    files: list[_Written]
    # The files of the applies before it, the latest first.
    earlier: list[list[_Written]] = []


def apply_changes(
    home: Path,
    name: str,
    changes: Changes,
    *,
    home_patch: bool = False,
    log_format: int | None = None,
    target: Target | None = None,
) -> Applied:
    make_plan = partial(plan_apply, changes=changes, home_patch=home_patch, log_format=log_format)
    return _apply(read_profile(home, name, target), make_plan)


def refresh_presets(home: Path, name: str) -> Applied:
    applied = _apply(read_profile(home, name), plan_refresh)
    return replace(applied, remarks=(say("New chats get the renewed agent preset."),) * bool(applied.saved))


def _apply(profile: Profile, make_plan: Callable[[Profile], ApplyPlan]) -> Applied:
    plan = make_plan(profile)
    return recorded(*save_plan(profile, make_plan)) if plan.edits else Applied(plan, (), ())


def recorded(plan: ApplyPlan, saved: tuple[Saved, ...]) -> Applied:
    """Note what was saved, for a revert."""
    if not saved:
        return Applied(plan, (), ())
    remarks = [restart_advice(plan.granted, plan.profile)]
    try:
        home, name = plan.profile.home, plan.profile.name
        _keep_record(home, name, _applies_with(home, name, saved))
    except InspectorError as error:
        remarks.append(say("To take this apply back, copy the backup by hand. {cause}", cause=error.message))
    return Applied(plan, saved, tuple(remarks))


def save_plan(
    profile: Profile, make_plan: Callable[[Profile], ApplyPlan], *, to_be_recorded: bool = True
) -> tuple[ApplyPlan, tuple[Saved, ...]]:
    """Plan again on the files as they are under dsh's lock, and save."""
    plans: list[ApplyPlan] = []

    def make_edits() -> tuple[FileEdit, ...]:
        plans.append(make_plan(read_profile(profile.home, profile.name, profile.target)))
        return plans[-1].edits

    def note_intent(coming: Iterable[Saved]) -> None:
        """So that a kill between the save and its record leaves something to revert."""
        if not to_be_recorded:
            return
        intent, applies = _intent_path(profile.home, profile.name), _applies_with(profile.home, profile.name, coming)
        # If this cannot be written, neither can the record, and that is said.
        with suppress(OSError):
            make_own_folder(intent.parent)
            intent.touch(mode=0o600)
            intent.write_bytes(_encode(applies))

    saved = tuple(save_edits(profile.folder, make_edits, note_intent))
    return plans[-1], saved


def can_revert(home: Path, name: str) -> bool:
    try:
        return bool(_standing_applies(home, name))
    except InspectorError:
        return True  # The revert then says what is wrong.


def revert_last_apply(home: Path, name: str) -> list[Saved]:
    """Restore the bytes from before the last apply, unless that would lose a later edit."""
    if not (applies := _standing_applies(home, name)):
        raise InspectorError(say("There is no apply to revert in the profile {name}.", name=name))
    saved = save_edits(home / "profiles" / name, lambda: [_undoing(written) for written in applies[0]])
    _keep_record(home, name, applies[1:])
    return saved


def _standing_applies(home: Path, name: str) -> list[list[_Written]]:
    """The latest first, without those that were undone in another way, as by removing live mode."""
    applies = _fulfilled_intent(home, name) or _read_applies(_record_path(home, name))
    return list(dropwhile(lambda files: all(map(_is_undone, files)), applies))


def _fulfilled_intent(home: Path, name: str) -> list[list[_Written]]:
    """An apply that was killed has left only its intent, which counts if it came true."""
    with suppress(InspectorError):
        applies = _read_applies(_intent_path(home, name))
        if applies and any(_digest(read_bytes(Path(written.file))) == written.digest for written in applies[0]):
            return applies
    return []


def _read_applies(record: Path) -> list[list[_Written]]:
    if (data := read_bytes(record)) is None:
        return []
    try:
        last = msgspec.convert(json.loads(data), _LastApply)
    except (ValueError, msgspec.ValidationError) as error:
        raise InspectorError(say("Cannot read {file}: {cause}.", file=str(record), cause=str(error))) from error
    return [last.files, *last.earlier]


def _is_undone(written: _Written) -> bool:
    return read_bytes(Path(written.file)) == (written.backup and read_bytes(Path(written.backup)))


def _undoing(written: _Written) -> FileEdit:
    path = Path(written.file)
    present = read_bytes(path)
    earlier = None if written.backup is None else read_bytes(Path(written.backup))
    if written.backup and earlier is None:
        raise InspectorError(say("The backup {backup} is gone.", backup=written.backup))
    if present != earlier and _digest(present) != written.digest:
        if written.backup is None:
            raise InspectorError(say("{file} has changed since the apply, which created it.", file=written.file))
        raise InspectorError(
            say(
                "{file} has changed since the apply, and a revert would lose that. The earlier text is in {backup}.",
                file=written.file,
                backup=written.backup,
            )
        )
    return FileEdit(PatchFile.parse(path, present), PatchFile.parse(path, earlier))


def _applies_with(home: Path, name: str, saved: Iterable[Saved]) -> list[list[_Written]]:
    files = [
        _Written(str(edit.after.path), str(backup) if backup else None, _digest(edit.after.data))
        for edit, backup in saved
    ]
    earlier: list[list[_Written]] = []
    with suppress(InspectorError):
        earlier = _standing_applies(home, name)
    is_own_intent = bool(earlier) and earlier[0][:1] == files[:1]
    return [files, *earlier[is_own_intent:]]


def _keep_record(home: Path, name: str, applies: list[list[_Written]]) -> None:
    if applies:
        save_own_file(_record_path(home, name), _encode(applies))
    else:
        _record_path(home, name).unlink(missing_ok=True)
    _intent_path(home, name).unlink(missing_ok=True)


def _encode(applies: list[list[_Written]]) -> bytes:
    record = _LastApply(1, applies[0], applies[1:_REMEMBERED_APPLIES])
    # Not by msgspec, which refuses a path that is not UTF-8.
    return json.dumps(msgspec.to_builtins(record)).encode()


def _intent_path(home: Path, name: str) -> Path:
    return _record_path(home, name).with_suffix(".intent")


def _record_path(home: Path, name: str) -> Path:
    profile = _digest(os.fsencode((home / "profiles" / name).resolve()))
    return platformdirs.user_state_path("dsh-inspector", appauthor=False) / "applies" / f"{profile}.json"


def _digest(data: bytes | None) -> str | None:
    return None if data is None else hashlib.sha256(data).hexdigest()
