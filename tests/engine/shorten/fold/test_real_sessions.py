from dsh_engine.settings.sections import FoldSettings, Settings
from tests.support.shared import recorded_home
from tests.support.whole_sessions import whole_session_savings


def test_folding_saves_money_on_real_sessions_and_misses_far_less_than_masking():
    savings = whole_session_savings(recorded_home("long"), Settings(fold=FoldSettings(enabled=True)))
    ours, masking = savings["ours"], savings["masking"]
    assert ours.tokens > masking.tokens > 0.5
    assert ours.bill_at_a_tenth > 0.5 > 0 > masking.bill_at_a_tenth
    assert ours.bill_at_a_fiftieth > 0.2
    assert 0 < ours.replies_that_miss < 0.015 < masking.replies_that_miss
