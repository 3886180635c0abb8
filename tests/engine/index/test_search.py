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


def test_titles_prompts_and_call_arguments_are_found_too(home):
    log = LogBuilder(home).user("Rename the ledger").tool("edit", "ok", new_string='say("库存\\n", a/b)')
    log.next_turn("Now the other ledger").reply(
        calls=[{"id": "c", "name": "bash", "arguments": '{"command":"ledger"}'}]
    )
    log.flush()

    def found(*words):
        return [(hit["where"], hit["turn"], hit["number"]) for hit in command_json("search", *words, "--home", home)]

    assert found("LEDGER") == [("title", None, None), ("prompt", 1, None), ("prompt", 2, None), ("call", 2, 3)]
    assert found("库存") == found('("库存\\n", a/b') == found("say(", "--tool", "edit") == [("call", 1, 2)]
    assert found("new_string") == found("ledger", "--removed") == found("ledger", "--errors") == []


def test_filters(find):
    assert find("needle", "--tool", "read") == find("needle", "--removed") == [("shop", 2)]
    assert find("needle", "--project", "audit") == find("needle", "--model", "big") == [("audit", 2), ("audit", 4)]
    assert find("needle", "--errors") == [("audit", 2)]
    assert find("needle", "--removed", "--set", "model.window=1000000") == []
