"""`profiles`."""

import json
from pathlib import Path
from typing import Any

from dsh_engine.messages import InspectorError
from dsh_engine.profiles.plugins import BUDGET, LIVE, SQUEEZER
from dsh_engine.profiles.profiles import Profile, list_profiles, read_profile
from dsh_engine.settings.validation import all_values
from dsh_inspector.cli.context import CommandContext
from dsh_inspector.cli.options import HOME_OPTIONS, command, profile_option
from dsh_inspector.cli.output import print_json, print_table, print_text, warn

_PLUGINS = (BUDGET, SQUEEZER, LIVE)


@command("profiles", profile_option("Show this profile's settings, and where each is written."), *HOME_OPTIONS)
def profiles_command(context: CommandContext) -> None:
    """List the profiles, with the state of each plugin and any faults.

    \b
    Example:
      dsh-inspector profiles --profile web
    """
    folder, chosen = context.existing_source().profiles_home, context.profile
    facts = [_facts(chosen)] if chosen else [_listed(folder, name) for name in list_profiles(folder)]
    if context.as_json:
        print_json(facts[0] if chosen else facts)
        return
    states = [[one["name"], *(_state(one["plugins"].get(plugin.row_id)) for plugin in _PLUGINS)] for one in facts]
    print_table(["profile", *(plugin.title for plugin in _PLUGINS)], states, f"{folder} has no profiles.")
    if chosen:
        print_text("")
        print_table(["setting", "value", "from", "file"], [_row(*item) for item in facts[0]["settings"].items()])
    for one in facts:
        warn(*(f"{one['name']}: {fault}" for fault in one["faults"]))


def _listed(home: Path, name: str) -> dict[str, Any]:
    try:
        return _facts(read_profile(home, name))
    except InspectorError as error:
        return {"name": name, "plugins": {}, "settings": {}, "faults": [str(error)]}


def _facts(profile: Profile) -> dict[str, Any]:
    settings = {
        name: {
            "value": value,
            "source": source.kind,
            "file": str(source.file) if source.file else None,
            "line": source.line,
            "computed": source.computed,
        }
        for name, value in all_values(profile.settings).items()
        if not name.startswith("model.") and (source := profile.sources[name])
    }
    plugins = {plugin.row_id: {"state": one.state, "version": one.version} for plugin, one in profile.plugins.items()}
    faults = [str(fault.message) for fault in profile.faults]
    return {"name": profile.name, "plugins": plugins, "settings": settings, "faults": faults}


def _state(plugin: dict[str, str] | None) -> str:
    return f"{plugin['state']} {plugin['version']}" if plugin else "?"


def _row(name: str, facts: dict[str, Any]) -> list[str]:
    value = "!!js" if facts["computed"] else json.dumps(facts["value"], ensure_ascii=False)
    return [name, value, facts["source"], f"{facts['file']}:{facts['line']}" if facts["file"] else ""]
