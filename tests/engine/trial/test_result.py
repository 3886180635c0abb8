import pytest

from dsh_engine.messages import InspectorError
from dsh_engine.prices.prices import Prices
from dsh_engine.settings.sections import Settings
from dsh_engine.settings.validation import with_assignments
from dsh_engine.trial.memory import load_trials, logs_folder, remember, trials_path
from tests.support.trials import result_of

FOLDING = with_assignments(Settings(), ["fold.enabled=true"])


@pytest.mark.parametrize(
    ("pairs", "verdict", "p_value"),
    [
        ({"both": 24}, "same", 1),
        ({"both": 20, "lost": 2}, "same", 0.5),
        ({"both": 20, "gained": 5}, "same", 0.0625),
        ({"both": 20, "lost": 4}, "worse", 0.125),
        ({"lost": 6}, "worse", 0.03125),
        ({"both": 5, "gained": 7}, "better", 0.015625),
        ({"lost": 2, "gained": 10}, "better", 0.03857),
        ({"both": 9, "neither": 15}, "unknown", 1),
        ({"neither": 24}, "unknown", 1),
        ({"idle": 24}, "unknown", 1),
        ({"both": 12, "idle_lost": 6}, "worse", 0.03125),
        ({"both": 24, "settings": FOLDING}, "same", 1),
        ({"both": 24, "settings": FOLDING, "folded": False}, "unknown", 1),
    ],
)
def test_the_verdict(pairs, verdict, p_value):
    result = result_of(**pairs)
    assert (result.verdict, result.p_value) == (verdict, pytest.approx(p_value, abs=1e-5))


def test_the_sentence_gives_passes_chance_and_what_it_took():
    result = result_of(both=16, lost=4, idle=1)
    assert f"{result.headline()} {result.details(Prices())}" == (
        "Worse: scripted passed 16 of 20 with the settings, and 20 without."
        " The settings lost 4 and gained 0, which could be chance (p = 0.12)."
        " With them it took 12,000 prompt tokens and 12.0 s; without, 20,000 and 20.0 s."
        " Pairs that count for nothing, as the settings did not act: 1."
    )


def test_a_trial_is_remembered_for_its_model_and_settings_and_an_unknown_does_not_hide_it():
    folding = with_assignments(Settings(), ["fold.enabled=true", "budget.exclude=read"])
    remember(result_of(lost=6, settings=folding), [])
    remember(result_of(both=1, settings=folding), [])
    trials = load_trials()
    assert trials.last("local", "scripted", folding).verdict == "worse"
    assert trials.last("local", "other", folding) is None
    assert trials.last("local", "scripted", Settings()) is None


def test_only_the_latest_trials_keep_their_logs():
    results = [result_of(both=1) for _ in range(7)]
    for result in results:
        remember(result, [])
    assert [logs_folder(result).exists() for result in results] == [False] * 2 + [True] * 5


def test_a_damaged_file_is_named_and_not_written_over():
    remember(result_of(both=1), [])
    trials_path().write_text("{")
    with pytest.raises(InspectorError, match=r"Cannot read the trials in .*trials\.json"):
        remember(result_of(both=1), [])
    assert trials_path().read_text() == "{"
