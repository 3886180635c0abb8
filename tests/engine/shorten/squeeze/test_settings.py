import pytest

from dsh_engine.settings.schema import Saves, declared
from dsh_engine.settings.sections import SqueezeSettings
from dsh_engine.text.rewrite import Stage
from tests.support.outputs import NAMES, compress, diff, lines, log, musing, reply

CWD = "/home/someone/projects/shop"
FAILURES = lines(f"{CWD}/src/{name}.py:7: error: CustomerInvoiceReconciliationService is gone" for name in NAMES)
RESULT, ANSWER, REASONING = ({"role": role} for role in ("result", "answer", "reasoning"))

# By setting: a value, and a text and other options for which it makes a difference.
EFFECTS = {
    "level": (0, log(), RESULT),
    "compress_tool_results": (False, log(), RESULT),
    "tool_skip": (("bash",), log(), RESULT),
    "compress_output": (False, reply(), REASONING),
    "compress_stream_output": (False, reply(3), ANSWER),
    "compress_durable_output": (False, reply(), ANSWER | {"compress_stream_output": False}),
    "compress_reasoning": (False, reply(), REASONING),
    "relativize_paths": (False, FAILURES, {"cwd": CWD, "level": 2}),
    "intern_symbols": (True, FAILURES, RESULT),
    "protect_code_fences": (False, f"See:\n```\n{log()}```\n", ANSWER),
    "tool_min_chars": (len(log()) + 1, log(), RESULT),
    "output_min_chars": (len(reply()) + 1, reply(), ANSWER),
    "reasoning_min_chars": (len(reply()) + 1, reply(), REASONING),
    "min_saved_chars": (len(log()), log(), RESULT),
    "segment_min_chars": (2000, f"```\na\n```\n{musing()}\n```\nb\n```\n", ANSWER),
    "reasoning_elide_min_chars": (1000, reply(), REASONING),
    "reasoning_fold_min_chars": (len(reply()) + 1, reply(), REASONING),
    "answer_elide_min_chars": (1000, reply(), ANSWER),
    "answer_fold_floor": (len(reply()) + 1, reply(), ANSWER),
}


@pytest.mark.parametrize(
    "name", [name for name, one in declared(SqueezeSettings).items() if one.previewed and one.saves is Saves.RESENDING]
)
def test_each_setting_changes_the_output(name):
    value, text, options = EFFECTS[name]
    assert compress(text, **options, **{name: value}).text != compress(text, **options).text


@pytest.mark.parametrize(
    ("name", "text", "options"),
    [("tool_min_chars", log(), RESULT), ("output_min_chars", reply(), ANSWER), ("answer_fold_floor", reply(), ANSWER)],
    ids=["tool", "output", "floor"],
)
def test_a_text_of_just_the_threshold_is_compressed(name, text, options):
    assert compress(text, **options, **{name: len(text)}).markers


def test_the_switches_for_replies_and_for_results_are_apart():
    assert compress(log(), compress_output=False).markers
    assert compress(reply(), role="answer", compress_tool_results=False, compress_reasoning=False).markers


@pytest.mark.parametrize("folder", [CWD, "C:\\Users\\someone\\projects\\shop"])
def test_paths_become_relative_and_the_legend_names_the_folder(folder):
    rewrite = compress(FAILURES.replace(CWD, folder), cwd=folder, level=2)
    assert rewrite.text.startswith("src/amberwood.py:7: error")
    assert rewrite.text.endswith(f"places are relative to {folder}]")
    assert {edit.stage for edit in rewrite.edits} == {Stage.NORMALISE, Stage.LEGEND}


def test_values_other_folders_and_diffs_keep_their_paths():
    kept = f"error: '{CWD}/a:1' is not {CWD}-old/a:1 or /mnt{CWD}/a:1\na -> {CWD}/a\n{CWD}/b\n"
    kept += diff().replace("new_", f"at {CWD}/a:")
    assert compress(FAILURES + kept, cwd=CWD, level=2).text.count(CWD) == kept.count(CWD) + 1
    assert compress(FAILURES, cwd=CWD).edits == ()


def test_the_legend_spells_out_each_short_name():
    text = compress(FAILURES, intern_symbols=True).text
    assert text.count("§1 is gone") == 30
    assert "§1=CustomerInvoiceReconciliationService" in text
