import numpy as np
import pytest

from tests.support.billing import reading, shop_and_blog, store_price
from tests.support.indexing import command_json, run_command


def replay_of(home, log, *assignments):
    return command_json("replay", log.id, "--home", home, *(word for one in assignments for word in ("--set", one)))


def column(replay, version, name):
    return np.array([request[version][name] for request in replay["requests"]])


def test_the_recorded_version_costs_what_was_billed_and_no_price_is_not_zero(home):
    log = shop_and_blog(home)
    assert replay_of(home, log)["cost"]["both"] == {"cost_usd": None, "saved_usd": None, "saved_share": None}
    assert "the model has no price" in run_command("replay", log.id, "--home", home).output
    store_price()
    replay = replay_of(home, log)
    assert column(replay, "recorded", "cost_usd") == pytest.approx([2, 9.2, 10])
    assert replay["cost"]["original"] == pytest.approx({"cost_usd": 21.2, "saved_usd": 0, "saved_share": 0})
    assert "$21.20" in run_command("replay", log.id, "--home", home).output


def test_a_fold_is_a_miss_and_the_saving_is_a_share_of_the_whole_bill(home):
    store_price()
    replay = replay_of(home, reading(home, 40), "fold.enabled=true")
    prompt, cached = column(replay, "both", "prompt_tokens"), column(replay, "both", "cached_tokens")
    folded = np.diff(prompt) < 0
    assert folded.any()
    assert (cached[1:] == prompt[:-1])[~folded].all()
    assert (cached[1:] < prompt[1:] - 4000)[folded].all()
    bill = (cached.sum() * 0.1 + (prompt - cached).sum() + 40 * 100 * 5) / 1000
    before = replay["cost"]["original"]["cost_usd"]
    assert replay["cost"]["both"] == pytest.approx(
        {"cost_usd": bill, "saved_usd": before - bill, "saved_share": 1 - bill / before}
    )


def test_live_mode_that_shortens_nothing_costs_money(home):
    store_price()
    assert replay_of(home, reading(home, 3), "model.live=true")["cost"]["both"]["saved_usd"] < 0


def test_a_cache_that_was_lost_or_never_there_is_so_in_every_version(home):
    replay = replay_of(home, reading(home, 6, lost_at=[4]), "budget.maxTokens=500")
    prompt, cached = column(replay, "both", "prompt_tokens"), column(replay, "both", "cached_tokens")
    assert cached.tolist() == [0, *prompt[:3], 0, prompt[4]]
    replay = replay_of(home, reading(home, 6, has_cache=False), "fold.enabled=true")
    assert not column(replay, "both", "cached_tokens").any()
