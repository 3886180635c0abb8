import random
import re

import pytest

from dsh_engine.losses.sieve import Sieve


@pytest.mark.parametrize("letters", ["ab01 ", "ab库存é😀 "])
@pytest.mark.parametrize("count", [5, 400])
def test_every_place_of_every_string_is_in_one_of_its_stretches(letters, count):
    chance = random.Random(count)
    text = "".join(chance.choices(letters, k=50_000))
    needles = {"".join(chance.choices(letters, k=chance.randint(4, 9))) for _ in range(count)}
    needles |= {text[16_380:16_390], text[:12], text[-4:]}
    stretches = Sieve(needles).stretches(text)
    assert stretches.keys() == {needle for needle in needles if needle in text}
    for needle, ranges in stretches.items():
        for found in re.finditer(f"(?={needle})", text):
            assert sum(found.start() in one for one in ranges) == 1
