import pytest

from tests.support.indexing import command_json
from tests.support.logs import LogBuilder, server_log


@pytest.fixture
def find(home):
    long = server_log(400).replace("order 200 ", "order 200 needle ")
    LogBuilder(home, "shop").tool("read", long).reply("库存不足 Ärger", reasoning="think 100%_done").flush()
    other = LogBuilder(home, "audit", cwd="C:\\work\\audit").route(8192, 2048, model="big")
    other.tool("bash", "a\0 NEEDLE\n[exit code: 2]").tool("bash", "needle").flush()
    return lambda *words: sorted(
        (hit["session"], hit["number"]) for hit in command_json("search", *words, "--home", home)
    )


def test_any_substring_is_found_whatever_its_case(find):
    assert find("Needle") == [("audit", 2), ("audit", 4), ("shop", 2)]
    assert find("库存") == find("äRGER") == find("%_d") == [("shop", 3)]
    assert find("1%e") == find("' OR 1=1 --") == []


def test_filters(find):
    assert find("needle", "--tool", "read") == find("needle", "--removed") == [("shop", 2)]
    assert find("needle", "--project", "audit") == find("needle", "--model", "big") == [("audit", 2), ("audit", 4)]
    assert find("needle", "--errors") == [("audit", 2)]
    assert find("needle", "--removed", "--set", "model.window=1000000") == []
