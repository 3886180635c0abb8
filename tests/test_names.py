import re
from collections import Counter
from pathlib import Path


def test_no_two_classes_share_a_name():
    files = [path for top in ("app", "engine") for path in (Path(__file__).parents[1] / top).rglob("*.py")]
    names = Counter(name for path in files for name in re.findall(r"(?m)^class (\w+)", path.read_text("utf-8")))
    assert len(names) > 100
    assert [name for name, count in names.items() if count > 1] == []
