"""What changed settings ask of a profile's rows, before anything is decided about files."""

from typing import Any, NamedTuple

from dsh_engine.dsh.tools import OPTIONAL_TOOL_ROWS
from dsh_engine.profiles.changes import Changes, changed_keys, complete_config, with_key
from dsh_engine.profiles.effective import PLUGIN_OF_SECTION, holder_of
from dsh_engine.profiles.patching.layers import ConfigRow, Tree
from dsh_engine.profiles.plugins import LIVE, Plugin, deciding_row
from dsh_engine.profiles.profiles import Profile
from dsh_engine.profiles.shipped import COMPACTION_ROW
from dsh_engine.settings.sections import Settings
from dsh_engine.settings.validation import with_values


class RowChange(NamedTuple):
    """One key of one row. `row` is None if the profile lacks the row; `plugin` is None for dsh's own rows."""

    row_id: str
    key: str
    value: Any
    row: ConfigRow | None
    plugin: Plugin | None = None

    @property
    def title(self) -> str:
        return self.plugin.title if self.plugin else self.row_id


def row_changes_for(profile: Profile | None, changes: Changes) -> list[RowChange]:
    """Without a profile, the changes are to the plugins' defaults."""
    baseline = profile.settings if profile else Settings()
    settings = with_values(baseline, changes)
    row_changes: dict[Plugin, RowChange] = {}
    for section, own_plugin in PLUGIN_OF_SECTION.items():
        if not changed_keys(changes, section):
            continue
        holder = holder_of(section, profile.plugins) if profile else None
        plugin, row = (holder.plugin, holder.row) if holder else (own_plugin, None)
        config = complete_config(section, settings, changes, holder)
        if own_plugin is LIVE or (holder and holder.within):
            config = with_key(
                row_changes[plugin].value if plugin in row_changes else row and row.config, section, config
            )
        row_changes[plugin] = RowChange((row and row.id) or plugin.row_id, "config", config, row, plugin)
    return [*row_changes.values(), *_host_changes(profile.tree if profile else Tree([]), baseline, settings, changes)]


def _host_changes(tree: Tree, baseline: Settings, settings: Settings, changes: Changes) -> list[RowChange]:
    row_changes = []
    if "host.headroomTokens" in changes:
        row = deciding_row(tree, COMPACTION_ROW)
        config = with_key(row and row.config, "headroomTokens", settings.host.headroom_tokens)
        if config or (row and row.config):
            row_changes.append(RowChange(COMPACTION_ROW, "config", config, row))
    for row_id in OPTIONAL_TOOL_ROWS:
        off = row_id in settings.host.disable
        if off != (row_id in baseline.host.disable):
            row_changes.append(RowChange(row_id, "disabled", off, deciding_row(tree, row_id)))
    return row_changes
