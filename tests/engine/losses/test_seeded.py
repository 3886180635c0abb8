import pytest

from tests.support.planted import plant, score
from tests.support.planted_tasks import plant_tasks


@pytest.mark.parametrize("planter", [plant, plant_tasks])
def test_planted_needs_are_found_and_decoys_are_not(home, open_index, planter):
    needs = planter(home, range(24))
    result = score(open_index(home), needs)
    assert result.needs > 80
    assert result.recall >= 0.95, result.missed
    assert result.false_share <= 0.05, result.false_alarms
