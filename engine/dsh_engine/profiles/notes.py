"""What the user should know before exporting: when a valid patch will not do what the preview showed."""

from collections.abc import Iterable

from dsh_engine.messages import Message, say
from dsh_engine.profiles.patching.dialect import is_expression
from dsh_engine.profiles.plugins import BUDGET, SQUEEZER, rows_of
from dsh_engine.profiles.profiles import Profile
from dsh_engine.profiles.row_changes import RowChange

# dsh-result-budget replaces a logged result, which dsh has allowed since this log format.
FIRST_BUDGETED_FORMAT = 4


def notes_on(row_changes: list[RowChange], profile: Profile | None, log_format: int | None) -> list[Message]:
    """`log_format` is the format version of the home's newest log, if it has one."""
    notes = []
    for change in row_changes:
        if change.plugin is BUDGET and log_format is not None and log_format < FIRST_BUDGETED_FORMAT:
            notes.append(
                say(
                    "The newest log has format v{format}. dsh-result-budget does nothing on a dsh that old: it needs"
                    " one that writes v4.",
                    format=log_format,
                )
            )
        if change.plugin is SQUEEZER:
            notes.append(
                say(
                    "The real TokenSqueezer leaves no original in the log, so what it removes cannot be inspected"
                    " later. It shares these settings with the preview, but not the exact output."
                )
            )
        if profile:
            notes += _about_row(change, profile)
    return notes


def merged(messages: Iterable[Message]) -> tuple[Message, ...]:
    """Messages that differ only in their `row` become one that lists the rows."""
    rows: dict[Message, list[str]] = {}
    for template, values in messages:
        rest = Message(template, tuple(pair for pair in values if pair[0] != "row"))
        rows.setdefault(rest, []).extend(str(value) for name, value in values if name == "row")
    return tuple(Message(rest.template, (*rest.values, ("row", ", ".join(names)))) for rest, names in rows.items())


def restart_advice(row_changes: list[RowChange], profile: Profile) -> Message:
    if not profile.reloads:
        return say("Restart dsh: the profile {name} reads its patch only when it starts.", name=profile.name)
    if any(change.plugin is SQUEEZER for change in row_changes):
        return say("Restart dsh: it reloads the patch by itself, but TokenSqueezer asks for a restart.")
    return say("No restart is needed: a running dsh reloads the patch in about two seconds.")


def _about_row(change: RowChange, profile: Profile) -> list[Message]:
    row, plugin = change.row, change.plugin
    if row is None:
        return []
    notes = []
    if change.key == "config" and is_expression(row.config):
        notes.append(say("The config of {row} is a !!js expression. These settings take its place.", row=change.title))
    if plugin is None:
        unseen = [layer.package for layer in profile.bundles if layer.file is None and not layer.entries]
        return notes + [
            say(
                "The bundle {name} is inside dsh and may change {row}. Check the result with dsh.",
                name=name,
                row=change.title,
            )
            for name in unseen
        ]
    if row.disabled_at:
        notes.append(say("{plugin} is disabled. Its settings count once it is turned on again.", plugin=plugin.title))
    elif is_expression(row.values.get("disabled")):
        notes.append(say("A !!js expression decides whether {plugin} runs.", plugin=plugin.title))
    if sum(other.disabled_at is None for other in rows_of(profile.tree, plugin.row_id, plugin.package)) > 1:
        notes.append(say("{plugin} is loaded more than once. Only the row that wins is changed.", plugin=plugin.title))
    version = profile.plugins[plugin].version
    if plugin is BUDGET and (version.startswith("0.1.") or version == "0.2.0"):
        notes.append(
            say(
                "dsh-result-budget {version} counts tokens differently from 0.2.1, which the preview follows.",
                version=version,
            )
        )
    return notes
