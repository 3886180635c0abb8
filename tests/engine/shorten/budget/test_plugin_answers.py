"""Answers recorded from the real dsh-result-budget."""

import pytest

from dsh_engine import estimate_tokens, fit_content
from dsh_engine.settings.sections import BudgetSettings
from dsh_engine.settings.validation import SettingError, from_config
from dsh_engine.shorten.budget.allowance import is_excluded, result_budget
from tests.support.shared import DATA, read_jsonl


def judge_config(case):
    try:
        from_config(BudgetSettings, case["config"])
    except SettingError as error:
        return {"ok": False, "key": error.key}
    return {"ok": True}


OPERATIONS = {
    "estimate": (176, lambda case: estimate_tokens(case["text"])),
    "fit": (234, lambda case: fit_content(case["content"], case["budget"], case["tool"], case["headShare"])),
    "budget": (
        61,
        lambda case: result_budget(case["window"], case["reserved"], from_config(BudgetSettings, case["config"])),
    ),
    "config": (42, judge_config),
    "exclude": (34, lambda case: is_excluded(case["tool"], tuple(case["patterns"]))),
}


@pytest.mark.parametrize("operation", OPERATIONS)
def test_every_recorded_answer_is_reproduced(operation):
    count, answer = OPERATIONS[operation]
    cases = [case for case in read_jsonl(DATA / "budget-cases.jsonl.zst") if case["op"] == operation]
    assert len(cases) == count
    assert [case["id"] for case in cases if answer(case) != case["expect"]] == []
