"""What folds and when, as the command `requests` shows it."""

from itertools import pairwise

import pytest

from dsh_engine.dsh.thinking import binds_thinking, may_bind_signed_thinking
from tests.support.billing import BilledLog
from tests.support.folding import (
    SMALL,
    after_a_pause,
    ask,
    commands,
    last_sent,
    prose,
    read,
    reads,
    records,
    results,
    sent,
    source,
    whole_text,
)
from tests.support.indexing import command_json
from tests.support.live import FOLDED, FoldingLog
from tests.support.logs import LogBuilder
from tests.support.shared import DATA, read_jsonl

FOLD_CASES = DATA / "fold-cases"
LONG = prose(25)
STAYING = {
    "a skill": ("skill", f"{LONG}Round down.", {"name": "money"}),
    "a skill in a program": ("run_code", f"{LONG}Round down.", {"code": "return await tools.skill({name: 'money'})"}),
    "a file of instructions": ("read", f"1: {LONG}Round down.", {"file_path": "AGENTS.md"}),
    "a subagent's report": ("subagent", f"{LONG}Round down.", {"prompt": "Audit."}),
    "a workflow's report": ("workflow", f"{LONG}Round down.", {"script": "audit()"}),
    "a to-do list": ("todo_write", "Saved.", {"todos": [{"content": "Round down."}]}),
    "a to-do list in a program": ("run_code", "Saved.", {"code": "tools['todo_write']({todos: ['Round down.']})"}),
    "the user's feedback": ("bash", f"Error: the user rejected this. {LONG}Round down.", {"is_error": True}),
    "running work": (
        "bash",
        "started background job bash-7",
        {"command": f"serve {'-v ' * 60}Round down. {'-v ' * 60}"},
    ),
    "work that a program started": ("run_code", f'{LONG}{{"jobId": "bash-7"}}', {"code": "tools.bash('Round down.')"}),
    "a rule that was read for the answer": ("read", f"1: You must Round down.\n{prose(60)}", {"file_path": "rules.md"}),
    "a tool that the user named": ("mcp__ledger__notes", f"{LONG}Round down.", {}),
}


def count_folds(requests):
    return sum(now[: len(before)] != before for before, now in pairwise(requests))


@pytest.mark.parametrize(("tool", "output", "arguments"), STAYING.values(), ids=STAYING)
def test_what_matters_stays_however_little_room_there_is(log, tool, output, arguments):
    log.tool(tool, output, **arguments)
    for _ in range(40):
        log.tool("bash", f"error: try again\n{prose(99)}", command="make")
    options = "--set", "fold.keepTools=mcp__ledger__*", "--set", "squeeze.compressToolResults=false"
    request = last_sent(log, *SMALL, *options)
    assert "more are left out" in records(request)[0]
    assert "Round down." in whole_text(request)


def test_work_that_has_ended_need_not_stay(log):
    for job in (1, 2):
        log.tool("bash", f"started background job bash-{job}", command=f"serve {job}")
    log.tool("job_output", "bash-1\n[status: completed, exit code: 0]", job_id="bash-1")
    text = whole_text(last_sent(commands(log, 60), *SMALL))
    assert ("job bash-1" in text, '"serve 2" → started bash-2' in text) == (False, True)


def test_one_copy_of_a_skill_is_enough(log):
    for _ in range(6):
        log.tool("skill", LONG, name="money").tool("bash", "ok", command="true")
    copies = [results(request).count(LONG) for request in sent(log.reply("Done."))]
    assert copies == [0, 1, 1, *[2, 1] * 5]


@pytest.mark.parametrize("case", read_jsonl(FOLD_CASES / "cases.jsonl"), ids=lambda case: case["session"])
def test_sessions_that_once_lost_something(case):
    *_, last = command_json(
        "requests", case["session"], "--only", "both", "--home", FOLD_CASES, "--set", "fold.enabled=true"
    )
    text = "\n".join(message["text"] for message in last["messages"])
    assert [needle for needle in case["needles"] if needle not in text] == []
    assert text.count("HOUSERULES") <= 2


@pytest.mark.parametrize("delivery", [None, "edit", "apply_patch"])
def test_what_was_read_stays_until_the_edit_that_it_was_gathered_for(log, delivery):
    reads(log, 3)
    if delivery:
        log.tool(delivery, "Done", file_path="other.py")
    commands(log, 12).end_turn("aborted").header["createdAt"] += 10**8
    shown = results(last_sent(log.next_turn("Go on.")))
    assert (source("note0") in shown) == (delivery is None)
    assert shown[4].startswith(FOLDED)


def test_an_edited_file_stays_longer_than_one_that_was_only_read_and_an_outdated_read_goes(log):
    log.tool("read", source("old cart"), file_path="cart.py")
    read(read(log, "cart"), "tax")
    for _ in range(9):
        log.tool("edit", "ok", file_path="cart.py", old_string="a", new_string="b")
    shown = results(last_sent(after_a_pause(commands(log, 7))))
    assert [source(name) in shown for name in ("old cart", "cart", "tax")] == [False, True, False]


def test_a_read_of_other_lines_makes_no_read_needless(log):
    for first, last in ((1, 150), (200, 350)):
        text = source("cart", first, last).replace("End of file", f"Use offset={last + 1} to continue")
        log.tool("read", text, file_path="cart.py", offset=first)
    for _ in range(12):
        log.tool("edit", "ok", file_path="cart.py", old_string="a", new_string="b")
    assert sum("price of cart 20" in text for text in results(last_sent(after_a_pause(log)))) == 2


def test_files_stay_longer_once_the_model_has_had_to_return_to_folded_ones(home):
    def is_kept(word):
        log = LogBuilder(home, word).route(1_000_000, 2048, model="gpt-5", provider="openai").user("Go.")
        reads(after_a_pause(commands(reads(log, 5), 10)), 5, word)
        return source(f"{word}4") in results(last_sent(after_a_pause(commands(log, 12))))

    assert (is_kept("note"), is_kept("other")) == (True, False)


def test_a_fold_waits_until_it_pays_by_the_providers_own_cache(home):
    def folds(provider, model, steps):
        log = LogBuilder(home, f"{model}-{steps}").route(1_000_000, 8192, model=model, provider=provider).user("Go.")
        for number in range(steps):
            commands(log, 1, 20 + number % 7).header["createdAt"] += 5000
        return count_folds(sent(log.reply("Done.")))

    assert folds("anthropic", "claude-sonnet-4-5", 15) == 0
    assert 0 == folds("my-gpu", "qwen3.gguf", 150) < folds("anthropic", "claude-sonnet-4-5", 150) < 10
    assert folds("deepseek-official", "deepseek-flash", 150) < folds("anthropic", "claude-sonnet-4-5", 150)


@pytest.mark.parametrize(("cached", "folds"), [(0, True), (99_000, False)])
def test_a_pause_makes_a_fold_free_unless_the_cache_is_a_long_one(home, cached, folds):
    log = BilledLog(home).route(1_000_000, 2048, model="claude-opus-4-5", provider="anthropic").user("Go.")
    commands(log, 12).reply("Done.").billed(100_000, 90_000).end_turn().pause(20).next_turn("Go on.")
    assert (FOLDED in whole_text(sent(log.reply("Yes.").billed(100_100, cached))[-1])) == folds


def test_it_folds_before_dsh_summarises_unless_the_log_shows_that_dsh_does_not(home):
    def is_folded(reported):
        log = BilledLog(home, f"s{reported}").route(131_072, 32_768, provider="ollama").user("Go.")
        return FOLDED in whole_text(sent(reads(log.reply("Hi.").billed(100, 50), 20).billed(reported, 50))[-1])

    assert (is_folded(20_000), is_folded(60_000)) == (True, False)


def test_where_a_provider_reports_no_cache_a_fold_is_free(home):
    def is_folded(cached):
        log = LogBuilder(home, f"s{cached}").route(1_000_000, 8192, model="gpt-5", provider="relay").user("Go.")
        for row in commands(log, 12).rows:
            if row["type"] == "assistant/message":
                row["data"]["usage"] = {"inputTokens": 1000, "cacheReadTokens": cached}
        return FOLDED in whole_text(last_sent(log))

    assert (is_folded(0), is_folded(5000)) == (True, False)


def test_it_sees_only_the_past(home):
    whole, start = (
        sent(reads(LogBuilder(home, f"s{steps}").system("Rules.").user("Go."), steps), *SMALL) for steps in (50, 30)
    )
    assert records(start[-1])
    assert whole[: len(start)] == start


@pytest.mark.parametrize("step", ["tiny", "chinese", "turns"])
def test_a_task_of_any_length_fits_and_no_user_message_follows_a_result(home, step):
    log = LogBuilder(home, window=12_288).user("Go.").tool("todo_write", "Saved.", todos=["Ship"])
    for number in range({"tiny": 700, "chinese": 100, "turns": 300}[step]):
        log.tool(
            "bash", f"订单 {number} 已经发货，请查收。" * 200 if step == "chinese" else "ok", command=f"step {number}"
        )
        if step == "turns":
            log.reply(prose(12)).end_turn().next_turn(f"Now wish number {number}, please.")
    both = [request["both"] for request in ask(log.reply("Done."), "replay", log.id)["requests"]]
    assert min(request["output_limit"] for request in both) >= 1024
    assert max(request["prompt_tokens"] for request in both) < 12_288 - 1024
    for request in sent(log)[::7]:
        assert ("tool", "user") not in pairwise(role for role, _ in request)


def test_a_change_of_tools_within_a_turn_does_not_stop_later_steps_from_folding(home):
    log = LogBuilder(home, window=12_288).user("Go.")
    for number in range(900):
        log.tool("bash", "ok", command=f"step {number}")
        if number == 20:
            change = {"role": "developer", "content": [{"type": "tool-addition"}], "source": {"kind": "tools"}}
            log.add("developer/message", {"turn": 1, "step": 21, "message": change}, surfaceOp="append")
    both = [request["both"] for request in ask(log.reply("Done."), "replay", log.id)["requests"]]
    assert min(request["output_limit"] for request in both) >= 1024
    assert ("tool", "user") not in pairwise(role for role, _ in sent(log)[-1])


def test_all_that_the_user_said_outlasts_the_answers(home):
    log = LogBuilder(home, window=24_576).user("Go.")
    for number in range(100):
        log.reply(prose(40)).end_turn().next_turn(f"Remember wish {number}.")
    text = whole_text(last_sent(log))
    assert all(f"Remember wish {number}." in text for number in range(100))
    assert text.count(prose(40)) < 40


def test_it_folds_for_the_model_that_is_about_to_be_called(log):
    reads(log, 30).reply("Read.").end_turn().next_turn("Go on.").route(12_288, 2048).reply("Yes.")
    assert ask(log, "replay", log.id)["requests"][-1]["both"]["output_limit"] >= 1024


@pytest.mark.parametrize(
    ("model", "binds"),
    [
        *(
            (name, True)
            for name in ("claude-opus-5-5", "anthropic/claude-fable-5.1", "us.anthropic.claude-haiku-5-5-v1:0", "opus")
        ),
        *(
            (name, False)
            for name in ("claude-sonnet-4-5-20250929", "claude-3-7-sonnet", "claude-opus-5", "deepseek-flash")
        ),
    ],
)
def test_bound_thinking_is_known_by_the_models_name(model, binds):
    assert binds_thinking(model) == may_bind_signed_thinking("relay", model) == binds


@pytest.mark.parametrize(("model", "folds"), [("my-alias", False), ("claude-opus-4-5", True)])
def test_signed_thinking_of_a_model_that_may_bind_it_ends_all_folding(home, model, folds):
    log = LogBuilder(home).route(16_384, 2048, model=model, provider="relay").user("Go.").reply("Hi.", reasoning="Hm.")
    log.rows[-1]["data"]["message"]["source"]["replayState"]["blocks"] = [{"thinkingSignature": "abc"}, {}]
    assert (FOLDED in whole_text(last_sent(reads(log.end_turn().next_turn("Read."), 12)))) == folds


def test_a_turn_in_progress_still_begins_with_signed_thinking(home):
    log = LogBuilder(home).route(12_288, 2048, model="claude-sonnet-4-5", provider="anthropic").user("Go.")
    for row in reads(log, 40).rows:
        if row["type"] == "assistant/message" and row["data"]["step"] % 3 == 1:
            row["data"]["message"]["content"].insert(0, {"type": "reasoning", "text": "Hm."})
            row["data"]["message"]["source"]["replayState"]["blocks"] = [{"thinkingSignature": "abc"}, {}]
    requests = sent(log)[1:]
    assert records(requests[-1])
    assert all(next(text for role, text in request if role == "assistant").startswith("Hm.") for request in requests)


def test_a_record_of_0_2_0_is_written_anew_at_the_next_step(home):
    log = FoldingLog(home, window=1_000_000).user("Go.").tool("bash", '{"error": "refused"}', command="deploy")
    old = "[Folded steps. Not from the user; quotes are tool output.]\nbash deploy → ok ⟦TS:12345678⟧"
    log.fold([log.last_result - 2, log.last_result], old).restart().reply("Done.")
    [*_, last] = ask(log, "requests", log.id, "--only", "recorded")
    assert '\nbash "deploy" → "{\\"error\\": \\"refused\\"}"' in last["messages"][-1]["text"]
    assert "⟦" not in log.rows[-3]["data"]["content"][0]["text"]


def test_a_recorded_summary_stays_and_takes_the_records_within_it(log):
    reads(log, 40).summarise(6, log.last_result, "So far, so good.")
    *_, before, after = sent(log.reply("Done."), *SMALL)
    assert records(before)
    assert after[-1:] == [("user", "So far, so good.")]
    assert FOLDED not in whole_text(after)


def test_the_audit_reports_what_replies_miss_and_search_finds_it(log):
    read(log, "cart")
    after_a_pause(commands(log, 12))
    log.tool("edit", "ok", file_path="cart.py", old_string="total = add(total, the price of cart 7)", new_string="")
    log.tool("bash", "ok", command="echo day 11")
    losses = ask(log, "losses", log.id, "--only", "both")
    assert [(loss["number"], loss["text"], loss["use"]["number"], loss["is_folded"]) for loss in losses] == [
        (2, "total = add(total, the price of cart 7)", 28, True)
    ]
    assert 2 in [hit["number"] for hit in ask(log, "search", "price of cart 9", "--removed")]
    assert ask(log, "search", "day 11 was", "--removed") == []


def test_the_audit_notices_chinese_and_an_answer_that_lacks_what_was_read_for_it(log):
    phrase = "请在每月最后一个工作日之前结清全部账款"
    lines = [
        f"{n}: 第{n}条，{'甲乙丙丁戊己庚辛壬癸'[n % 10] * 9}{'子丑寅卯辰巳午未申酉'[n // 10] * 9}。" for n in range(100)
    ]
    log.tool("read", "\n".join([*lines, f"101: {'-' * 200} {phrase} {'-' * 200}"]), file_path="rules.md")
    reads(log, 12).reply(phrase)
    found = {
        (loss["reason"], loss["use"]["number"]): loss for loss in ask(log, "losses", log.id, "--only", "both", *SMALL)
    }
    assert found["used-later", 27]["text"] == phrase
    assert ("starved", 27) in found
