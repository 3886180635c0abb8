import json
from itertools import product

import pytest

from dsh_engine.losses.audit import Auditor
from dsh_engine.losses.model import Reason
from dsh_engine.shorten.plan import Version
from dsh_engine.shorten.preview import Previewer
from tests.support.indexing import load
from tests.support.logs import LogBuilder
from tests.support.minorities import LAYOUTS, rows_of
from tests.support.outputs import lines, pytest_run, python_trace
from tests.support.replaying import settings_of


@pytest.fixture
def audit(home, open_index):
    def run(texts, *assignments, version=Version.BUDGETED, tool="bash", **arguments):
        log = LogBuilder(home).user("Go on.")
        for text in texts:
            log.tool(tool, text, **(arguments or {"command": "./check"}))
        log.flush()
        session = load(open_index(home))
        losses = Auditor(Previewer()).losses(session, settings_of(*assignments), (), [version])
        return [[loss for loss in losses if loss.number == item.number] for item in session.items if item.is_result]

    return run


@pytest.mark.parametrize("odd", [{450}, set(range(7, 900, 11)), set(range(250, 650))], ids=["one", "some", "many"])
def test_a_minority_that_the_budget_cuts_is_a_loss(audit, odd):
    found = audit(["".join(rows_of(layout, 900, odd) + rows_of(layout, 300, ())) for layout in LAYOUTS])
    missed = [
        layout
        for (layout, (_, _, value)), losses in zip(LAYOUTS.items(), found, strict=True)
        if not any(loss.reason is Reason.MINORITY and value in loss.text for loss in losses)
    ]
    assert missed == []


def test_a_minority_outside_the_cut_is_no_loss(audit):
    found = audit(["".join(rows_of(layout, 900, {2})) for layout in LAYOUTS])
    assert [loss.text[:60] for losses in found for loss in losses] == []


@pytest.mark.parametrize("level", [0, 1, 2])
def test_a_minority_that_is_shown_or_counted_is_no_loss(audit, level):
    texts = ["".join(rows_of(layout, 300, set(range(3, 300, 5)))) for layout in LAYOUTS]
    texts += [
        "the mirror is in step\nthe mirror is in step\nthe mirror is in doubt\n" * 40,
        pytest_run(),
        python_trace(40),
    ]
    found = audit(texts, f"squeeze.level={level}", version=Version.COMPRESSED, command="./test")
    assert [loss.text[:60] for losses in found for loss in losses] == []


def test_a_minority_that_level_2_takes_for_code_is_a_loss(audit):
    case = "def case_{0}():\n    started = the_clock_of_the_machine_that_runs_the_nightly_copy + {0}\n    result = {1}"
    text = lines(case.format(n, "stale" if n == 17 else "fresh") for n in range(40))
    [[loss]] = audit([text], "squeeze.level=2", version=Version.COMPRESSED)
    assert (loss.reason, loss.text) == (Reason.MINORITY, "result = stale")


def test_failures_that_the_budget_thins_out_are_a_loss(audit):
    [losses] = audit([lines(f"job {n} {'failed' if n % 9 == 1 else 'ended'}" for n in range(900))])
    assert [loss.reason for loss in losses] == [Reason.MINORITY]


def test_a_longer_line_is_no_other_verdict(audit):
    names = map("".join, product("ghijklmnop", repeat=3))
    imports = (f"import {name}{f', {name}Too' * (n % 40 == 7)} from {name}Module" for n, name in enumerate(names))
    assert audit([lines(imports)]) == [[]]


def test_a_single_failure_is_reported_once(audit):
    [losses] = audit([lines(f"job {n} {'failed' if n == 450 else 'ended'}" for n in range(900))])
    assert [(loss.reason, loss.text) for loss in losses] == [(Reason.ERROR_LINE, "job 450 failed")]


@pytest.mark.parametrize("call", [{"command": "cat api.json"}, {"tool": "read", "file_path": "api.json"}])
@pytest.mark.parametrize(
    ("field", "is_failure"),
    [
        ({"description": "Returns an error if the user cannot be found."}, False),
        ({"description": "Error: shown when the upload failed"}, False),
        ({"hint": "If the build fails, run it again."}, False),
        ({"说明": "连接失败时重试"}, False),
        ({"error": {"type": "string"}}, False),
        ({"notes": ["The call is refused when the key is missing."]}, False),
        ({"status": "failed"}, True),
        ({"error": "the disk is full"}, True),
        ({"message": "Cannot open the file"}, True),
        ({"statusCode": 503}, True),
    ],
)
def test_json_that_only_speaks_of_failure_reports_none(audit, call, field, is_failure):
    entries = {f"key{n}": field if n == 450 else n for n in range(900)}
    [losses] = audit([json.dumps(entries, indent=2, ensure_ascii=False)], **call)
    assert [loss.reason for loss in losses] == [Reason.ERROR_LINE] * is_failure


def test_a_minority_far_into_a_huge_result_is_found_in_its_place(audit):
    rows = [f"{302 if n == 15_000 else 200} /page/{n} {'x' * 70}\n" for n in range(20_000)]
    text = "".join(rows)
    assert text.index("302 /page") > 1_100_000
    ((loss,),) = audit([text])
    assert (loss.reason, text[loss.start : loss.end]) == (Reason.MINORITY, rows[15_000].strip())


@pytest.mark.parametrize(
    ("name", "count"), [("package-lock.json", 0), ("results.json", 1), ("package-lock.json; npm ci", 1)]
)
def test_a_lock_file_has_no_outcomes(audit, name, count):
    entries = {f"key{n}": {"state": "held" if n == 450 else "paid"} for n in range(900)}
    [losses] = audit([json.dumps(entries, indent=2)], command=f"cat {name}")
    assert len(losses) == count
