import numpy as np
import pytest

from dsh_engine.history.requests import Source
from dsh_engine.prices.prices import Prices
from dsh_engine.replay.contents import part_text, request_parts
from dsh_engine.replay.limits import Failure
from dsh_engine.replay.replayer import Replayer
from dsh_engine.replay.savings import audit, counter_gaps, generation_saved, output_split, resending_saved
from dsh_engine.shorten.live_prompt import prompt_sections
from dsh_engine.shorten.plan import Version
from dsh_engine.shorten.preview import Previewer
from dsh_engine.text.counters import ESTIMATOR, FOUR_CHARACTERS
from dsh_engine.text.tokens import estimate_tokens
from tests.support.billing import BilledLog
from tests.support.indexing import load
from tests.support.logs import LogBuilder, server_log, text_blocks
from tests.support.replaying import rebuilt_requests, replayed, settings_of, tool_schema, with_usage

LOG = server_log(400)
PRUNED = "start\n\n[... tool result middle pruned ...]\n\nend"


@pytest.fixture
def loaded(home, open_index):
    return lambda log: load(open_index(log.flush().path))


def texts(request):
    return [text for _, text, _, _ in request["messages"]]


def summarise(log, first, last):
    message = {"role": "user", "content": text_blocks("So far: logs."), "source": {"kind": "compact-checkpoint"}}
    return log.add("user/message", message, surfaceOp={"op": "replace", "startSeq": first, "endSeq": last})


def test_the_clamp_counts_utf16_units_message_by_message(home, loaded):
    log = LogBuilder(home).system("s" * 7000).user("😀" * 350).reply("ok").next_turn("x" * 8).reply("ok")
    assert replayed(loaded(log)).output_limit.tolist() == [4096 - 2000 - 200, 4096 - 2200 - 1 - 3]


def test_a_budget_rescues_a_starved_request(home, loaded):
    session = loaded(LogBuilder(home).user("Look.").tool("bash", LOG).reply("T").end_turn("max-tokens"))
    assert replayed(session).failure.tolist() == [Failure.NONE, Failure.STARVED]
    assert replayed(session, Version.ORIGINAL).first_failure == 1
    assert replayed(session, Version.BUDGETED).first_failure is None
    assert replayed(session, Version.BUDGETED, "budget.exclude=bash").first_failure == 1
    assert replayed(session, Version.ORIGINAL, "model.window=32k").first_failure is None


def test_a_smaller_window_overflows(home, loaded):
    session = loaded(LogBuilder(home, window=32768).user("Look.").tool("bash", LOG).reply("Fine."))
    assert replayed(session, Version.ORIGINAL).first_failure is None
    assert replayed(session, Version.ORIGINAL, "model.window=8k").failure[1] == Failure.OVERFLOW


def test_where_dsh_would_compact_a_request_does_not_fail(home, loaded):
    session = loaded(
        LogBuilder(home, window=12000).user("Look.").tool("bash", LOG * 2).reply("T").end_turn("max-tokens")
    )
    replay = replayed(session, Version.ORIGINAL, "host.headroomTokens=4096")
    assert (replay.compacts.tolist(), replay.first_failure) == ([False, True], None)


def test_a_smaller_prompt_is_not_summarised_where_the_larger_one_was_not(home, loaded):
    session = loaded(LogBuilder(home, window=200_000).user("Look." * 150_000).tool("bash", LOG).reply("Fine."))
    original, cut = (replayed(session, one, "budget.ratio=0.001") for one in (Version.ORIGINAL, Version.BUDGETED))
    assert cut.limits.threshold[1] < cut.prompt[1] < original.prompt[1]
    assert not cut.compacts.any()


def test_the_original_undoes_a_plugin_but_not_the_pruner(home, loaded):
    log = LogBuilder(home).user("Look.").tool("bash", LOG).replace("cut by a plugin").reply("Hm.")
    session = loaded(log.replace(PRUNED).reply("Done."))
    assert [texts(one)[2] for one in rebuilt_requests(session, Version.RECORDED)[1:]] == ["cut by a plugin", PRUNED]
    assert [texts(one)[2] for one in rebuilt_requests(session, Version.ORIGINAL)[1:]] == [LOG, PRUNED]
    assert replayed(session, Version.BUDGETED).prompt[2] == replayed(session).prompt[2]


def test_a_summary_takes_the_place_of_a_slice_that_is_not_in_seq_order(home, loaded):
    log = LogBuilder(home).system("Rules.").user("Look.")
    first = len(log.rows) - 1
    log.tool("bash", LOG).reply("Kept.").replace(PRUNED)
    session = loaded(summarise(log, first, log.last_result).reply("Done."))
    assert texts(rebuilt_requests(session, Version.BUDGETED)[-1]) == ["Rules.", "So far: logs.", "Kept."]


def test_a_result_left_by_a_restart_is_not_budgeted(home, loaded):
    log = LogBuilder(home).user("Look.").tool("bash", LOG).add("session/end-seed", {}).next_turn("On.").reply("Done.")
    session = loaded(log)
    assert LOG in texts(rebuilt_requests(session, Version.BUDGETED)[-1])
    assert replayed(session, Version.BUDGETED).resent == replayed(session).resent


def test_reasoning_goes_only_to_the_model_that_wrote_it(home, loaded):
    log = LogBuilder(home).user("Go.").reply("A", reasoning=LOG[:900]).reply("B")
    log.route(8192, 2048, model="other").reply("C").route(8192, 2048).reply("D")
    cost = estimate_tokens(LOG[:900])
    assert replayed(loaded(log)).by_source[Source.REASONING].tolist() == [0, cost, 0, cost]


def test_a_fork_carries_what_it_inherited_but_has_only_its_own_requests(home, loaded):
    log = LogBuilder(home, isSeeded=True).user("Look.").tool("bash", LOG).reply("Seen.")
    session = loaded(log.add("session/end-seed", {"inherited": True}).next_turn("On.").reply("Done."))
    (request,) = rebuilt_requests(session, Version.BUDGETED)
    assert "characters omitted" in texts(request)[2]


def test_an_offloaded_image_stops_counting(home, loaded):
    image = {"type": "image", "attachment": {"attachmentId": "sha256:ab", "width": 9, "height": 9, "name": "a.png"}}
    log = LogBuilder(home).user("Look.").tool("read_image", [image]).reply("")
    log.add("image/offload", {"targets": [{"seq": log.last_result, "imageIndexes": [0]}]}).reply("")
    estimate = replayed(loaded(log)).limits.estimate
    assert estimate[1] - estimate[2] == pytest.approx(4800 / 3.5, abs=10)


def test_sizes_follow_the_usage_and_each_message_gets_its_own_factor(home, loaded):
    log = LogBuilder(home, window=32768).user("word " * 900).tool("bash", LOG).reply("Done.")
    question, result = estimate_tokens("word " * 900), estimate_tokens(LOG)
    session = loaded(with_usage(log, [question, question + result // 2]))
    recorded, budgeted = replayed(session), replayed(session, Version.BUDGETED)
    assert recorded.prompt.tolist() == [question, question + result // 2]
    assert budgeted.prompt[1] == pytest.approx(question + 4608 / 2, abs=25)
    assert np.allclose(budgeted.by_source.sum(axis=0), budgeted.prompt, atol=1)
    (gap,) = counter_gaps(recorded.baseline)
    assert gap.error == pytest.approx((2 * question + result) / (2 * question + result / 2) - 1, abs=0.01)


def test_rows_turned_off_and_a_plugins_overhead_change_every_request(home, loaded):
    tools = [tool_schema("bash", 700), tool_schema("workflow", 7000)]
    session = loaded(LogBuilder(home, tools=tools).user("Go.").reply("A").reply("B"))
    before, after = replayed(session), replayed(session, Version.BOTH, "host.disable=tool-workflow")
    assert (before.limits.estimate - after.limits.estimate).tolist() == pytest.approx([2000] * 2, abs=20)
    assert replayed(session, Version.ORIGINAL, "host.disable=tool-workflow").resent == before.resent
    added = replayed(session, Version.BOTH, "model.live=true").prompt - before.prompt
    assert added[0] == added[1] > estimate_tokens("".join(prompt_sections(settings_of()).values()))


def test_a_requests_parts_add_up_and_open(home, loaded):
    log = LogBuilder(home, tools=[tool_schema("bash", 300)]).system("Rules.").user("Look.")
    session = loaded(log.reply("Well.", reasoning="Hm, hm.").tool("bash", LOG, command="cat log").reply("Done."))
    previewer, settings = Previewer(), settings_of()
    replay = Replayer(previewer).replay(session, Version.BUDGETED, settings)
    parts = request_parts(replay, 2)
    assert sum(part.tokens for part in parts) == replay.prompt[2]
    assert (parts[0].label, parts[0].number) == ("bash cat log", 3)
    assert [part.source for part in parts if part.number == 3] == [Source.RESULTS, Source.CALLS]
    opened = {
        part.source: part_text(previewer.planner.plan(session, Version.BUDGETED, settings), part) for part in parts
    }
    assert "characters omitted" in opened.pop(Source.RESULTS)
    assert '"name": "bash"' in opened.pop(Source.SCHEMAS)
    assert sorted(opened.values()) == ["Hm, hm.", "Look.", "Rules.", "Well.", 'bash {"command": "cat log"}']


def test_a_session_without_requests(home, loaded):
    replay = replayed(loaded(LogBuilder(home).user("Hello?")), Version.BOTH)
    assert (replay.resent, replay.first_failure, replay.by_source.shape) == (0, None, (len(Source), 0))
    account = Replayer(Previewer()).account(replay, Prices())
    assert (resending_saved(account, account), account.bill, account.waiting) == ((0, 0), None, None)


def test_resending_counts_each_request_and_sets_the_cached_part_apart(home, loaded):
    log = LogBuilder(home, window=32768).user("Look.").tool("bash", LOG).reply("A").reply("B").reply("C")
    prompts = replayed(loaded(LogBuilder(home, "twin", window=32768).user("Look.").tool("bash", LOG).reply("A"))).prompt
    whole = int(prompts[1])
    session = loaded(with_usage(log, [int(prompts[0]), whole, whole + 1, whole + 2], cached=[0, 0, whole, 0]))
    previewer = Previewer()
    once = estimate_tokens(LOG) - previewer.tokens(session, session.item(2), Version.BUDGETED, settings_of())
    replays = (replayed(session, version) for version in (Version.ORIGINAL, Version.BUDGETED))
    assert resending_saved(*(Replayer(previewer).account(one, Prices()) for one in replays)) == (3 * once, once)


def test_a_cap_saves_generation_and_no_resending(home, loaded):
    log = LogBuilder(home, window=32768).user("Go.").reply("1" * 100, reasoning="2" * 300).reply("3" * 100)
    session, cap = loaded(log), "squeeze.outputTokenCap=250"
    generation = generation_saved(list(output_split(Previewer(), session)), settings_of(cap))
    assert (*generation, generation.reasoning_share) == (500, 300, 150, 1, 0.6)
    assert replayed(session, Version.BUDGETED, cap).resent == replayed(session).resent
    assert replayed(session, Version.BUDGETED, cap).output_limit.tolist() == [250, 250]
    assert replayed(session, Version.ORIGINAL, cap).output_limit.tolist() == [2048, 2048]


def test_the_audit_counts_replaced_results_and_marked_blocks(home, loaded):
    log = LogBuilder(home).user("⟦TS:00000000⟧").tool("bash", LOG).replace(PRUNED).tool("bash", LOG).replace("x")
    log.reply("a ⟦TS:12345678⟧ ⟦TS:12345679⟧", reasoning="⟦TS:abcdef01⟧").reply("plain", reasoning="⟦TS:abcdef02⟧")
    assert audit(loaded(log)) == ({"pruner": 1, "other": 1}, 1, 2, 0)


@pytest.mark.parametrize("version", list(Version))
def test_sizes_are_those_of_the_texts_under_any_counter(home, loaded, version):
    log = LogBuilder(home).user("Look.").tool("bash", LOG + "订单 😀 " * 900).tool("read", "1: 😀 x\n" * 900)
    session = loaded(log.tool("grep", text_blocks("ok", LOG, LOG)).reply(LOG, reasoning="Hm. " * 300))
    previewer, settings = Previewer(), settings_of("squeeze.outputTokenCap=500")
    for counter in (ESTIMATOR, FOUR_CHARACTERS):
        for item in session.items:
            texts = [one.text for one in previewer.blocks(session, item.event, version, settings)]
            size = previewer.size(session, item.event, version, settings, counter)
            assert size.tokens == sum(map(counter.count, texts))
            assert size.units == len("".join(texts).encode("utf-16-le")) // 2


def test_tokens_that_the_log_does_not_explain_do_not_inflate_live_modes_own(home, loaded):
    log = LogBuilder(home, window=32768).user("Go.").tool("bash", server_log(20)).reply("A").reply("B")
    counted = replayed(loaded(log)).prompt
    twin = LogBuilder(home, "twin", window=32768).user("Go.").tool("bash", server_log(20)).reply("A").reply("B")
    sessions = loaded(log), loaded(with_usage(twin, (counted + 3000).tolist()))
    plain, with_hidden_schemas = (
        replayed(one, Version.BOTH, "model.live=true").by_source[Source.SCHEMAS] for one in sessions
    )
    assert (with_hidden_schemas - 3000).tolist() == pytest.approx(plain.tolist(), rel=0.1)


def test_tools_that_the_log_lacks_are_not_counted_as_the_users_prompt(home, loaded):
    log = BilledLog(home).user("Look.").tool("bash", LOG, command="cat log").billed(15_000)
    log.reply("Seen.").billed(15_000 + estimate_tokens(LOG))
    replay = Replayer(Previewer()).replay(loaded(log), Version.RECORDED, settings_of())
    tokens = {part.source: part.tokens for part in request_parts(replay, 1)}
    assert tokens[Source.SCHEMAS] == pytest.approx(15_000, rel=0.01)
    assert tokens[Source.USER] < 20
