from tests.support.planted import plant, score


def test_planted_needs_are_found_and_decoys_are_not(home, open_index):
    needs = plant(home, range(24))
    result = score(open_index(home), needs)
    assert result.needs == 144
    assert result.recall >= 0.95, result.missed
    assert result.false_share <= 0.05, result.false_alarms
