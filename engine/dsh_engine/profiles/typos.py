"""Telling a mistyped row id from the id of one of dsh's many rows that no setting depends on."""

import difflib

from dsh_engine.dsh.tools import OPTIONAL_TOOL_ROWS
from dsh_engine.profiles.plugins import BUDGET, LIVE, SQUEEZER
from dsh_engine.profiles.shipped import COMPACTION_ROW, DEFAULT_MODEL_ROW, MODELS_ROW, PRESET_REGISTRY_ROW, PRUNER_ROW

_PLUGIN_ROWS = (BUDGET.row_id, SQUEEZER.row_id, LIVE.row_id)
_MODEL_ROWS = (MODELS_ROW, DEFAULT_MODEL_ROW, "llm-deepseek")
_ROWS = (*_PLUGIN_ROWS, *_MODEL_ROWS, COMPACTION_ROW, PRUNER_ROW, PRESET_REGISTRY_ROW, *OPTIONAL_TOOL_ROWS)
# None of dsh's other rows is this like one of these, but for the one that is named here.
_LIKENESS = 0.8
_LOOKALIKE = "working-directory"


def meant_row(row_id: str) -> str | None:
    """The row that the id is a slip for, if it is one: wrong letters or order, a package's name, or half an id."""
    if row_id in (*_ROWS, _LOOKALIKE):
        return None
    typed = row_id.strip().lower().rpartition("/")[2].removeprefix("dsh-").replace("_", "-")
    halves = [row for row in _PLUGIN_ROWS if len(typed) > len(row) / 3 and row.endswith(typed)]
    reordered = [row for row in _ROWS if sorted(row.split("-")) == sorted(typed.split("-"))]
    return next(iter(halves or reordered or difflib.get_close_matches(typed, _ROWS, n=1, cutoff=_LIKENESS)), None)
