"""The manual's page on settings, made from their declarations."""

import json

from dsh_engine.dsh.tools import OPTIONAL_TOOL_ROWS
from dsh_engine.settings.presets import PRESETS
from dsh_engine.settings.schema import Setting
from dsh_engine.settings.validation import describe_range, settings_in

_INTRODUCTION = """\
# Settings

<!-- Generated. To update: uv run dsh-inspector schema --markdown > docs/settings.md -->

```sh
dsh-inspector replay fa2d --set model.window=8k --set budget.exclude=read,grep
```

`8k` means 8,192, and an empty value clears a setting whose default is unset. Numbers are whole and not negative, unless
the table says otherwise. `minTokens` must not be above `maxTokens`.

`--set` only previews a setting. A [patch](patches.md) or [live mode](live.md) carries it to dsh."""

_SECTIONS = {
    "budget": "The config of dsh-result-budget, in the row `result-budget`.",
    "squeeze": "The config of TokenSqueezer, in the row `tokensqueezer`.",
    "model": "These only change previews, unless you [name a model](patches.md#settings-for-one-model).",
    "host": "Changes to dsh itself.",
    "live": "Settings that only live mode has, in the row `inspector-live`.",
    "fold": "[Folding](folding.md), in the row `inspector-live`.",
}


def settings_page() -> str:
    parts = [_INTRODUCTION]
    for section, about in _SECTIONS.items():
        rows = [_row(name, setting) for name, setting in settings_in(section).items()]
        parts += [f"## {section}", about, _table(["Name", "Default", "Meaning"], rows)]
    groups = (f"- `{row}`: " + ", ".join(f"`{tool}`" for tool in tools) for row, tools in OPTIONAL_TOOL_ROWS.items())
    parts += ["## Tool groups for `host.disable`", "\n".join(groups)]
    presets = PRESETS.values()
    values = [[f"`{name}`", *(_value(preset.values[name]) for preset in presets)] for name in PRESETS["small"].values]
    parts += ["## Presets", "\n".join(f"- `{name}`. {preset.help}" for name, preset in PRESETS.items())]
    return "\n\n".join([*parts, _table(["Name", *PRESETS], values)]) + "\n"


def _row(name: str, setting: Setting) -> list[str]:
    sentences = [str(setting.help).replace("*", "`*`")]
    if setting.maximum is not None:
        sentences.append(f"{str(describe_range(setting)).capitalize()}.")
    elif setting.minimum:
        sentences.append(f"At least {setting.minimum}.")
    if not setting.previewed:
        sentences.append("Cannot be previewed.")
    return [f"`{name}`", _value(setting.default), " ".join(sentences)]


def _value(value: object) -> str:
    return "unset" if value is None else f"`{json.dumps(value)}`"


def _table(headings: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (headings, ["---"] * len(headings), *rows))
