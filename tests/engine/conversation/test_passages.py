import json

import pytest

from dsh_engine.conversation.calls import count_changed_lines, readable_call
from dsh_engine.conversation.headlines import headline
from dsh_engine.conversation.passages import Conversation, PassageKind
from dsh_engine.conversation.weights import PassageWeigher, turn_spend
from dsh_engine.diagnosis.causes import session_causes
from dsh_engine.history.folds import RecordKind, SentRecord
from dsh_engine.index.session import Session
from dsh_engine.logs.gist import call_gist
from dsh_engine.logs.model import Call
from dsh_engine.prices.prices import Prices
from dsh_engine.replay.replayer import Replayer
from dsh_engine.settings.sections import Settings
from dsh_engine.shorten.preview import Previewer
from dsh_engine.text.tokens import estimate_tokens
from dsh_resources import DEMO_HOME
from tests.support.billing import spend_by_session
from tests.support.logs import LogBuilder, server_log
from tests.support.shared import recorded_home


def call(name, **arguments):
    return Call("id", name, json.dumps(arguments))


def test_a_session_reads_as_turns_with_what_was_asked_said_and_done(home, read):
    log = LogBuilder(home).system("Be brief").user("/mode").user("Fix it").tool("bash", server_log(50))
    log.replace("a\n[... tool result middle pruned ...]\nb").user("Also this").reply("Done", reasoning="Hm").end_turn()
    log.next_turn("More").summarise(4, 5, "So far").reply(calls=[{"id": "x", "name": "bash", "arguments": "{}"}])
    conversation = read(log.end_turn("aborted"))
    assert [(one.kind.name, one.number, one.excerpt, len(one.calls)) for one in conversation.passages] == [
        ("TURN", 0, "/mode · Fix it", 0),
        ("CONTEXT", 0, "Be brief", 0),
        ("CALL", 2, "", 1),
        ("PRUNE", 0, "", 0),
        ("PROMPT", 0, "Also this", 0),
        ("REPLY", 3, "Done", 0),
        ("TURN", 0, "More", 0),
        ("SUMMARY", 0, "So far", 0),
        ("REPLY", 4, "", 1),
        ("FAILURE", 0, "", 0),
    ]
    assert conversation.place_of(conversation.session.item(1).event) == 2


def test_a_result_that_is_replaced_turns_later_splits_no_turn(home, read):
    log = LogBuilder(home).user("One").tool("bash", server_log(50)).end_turn().next_turn("Two").reply("a")
    log.replace("[... tool result middle pruned ...]").reply("b").end_turn().replace("shorter")
    conversation = read(log.next_turn("Three").replace("short").reply("c"))
    heads = [conversation.passages[turn.places[0]].excerpt for turn in conversation.turns]
    assert ([turn.number for turn in conversation.turns], heads) == ([1, 2, 3], ["One", "Two", "Three"])
    kinds = [conversation.passages[place].kind.name for place in conversation.turns[1].places]
    assert kinds == ["TURN", "REPLY", "PRUNE", "REPLY"]


@pytest.mark.parametrize(
    ("source", "text", "shown"),
    [
        (
            "goal",
            '<goal_round>\nObjective: "Make the \\"cart\\" fast"\nRound: 2/256\n\nContinue working.\n</goal_round>',
            ("Goal round 2", 'Make the "cart" fast'),
        ),
        ("goal", "Go on", ("Goal round", "Go on")),
        ("subagent-settled", "228 warnings.", ("A subagent's report", "228 warnings.")),
        ("some-plugin", "Wake up", ("From some-plugin", "Wake up")),
        ("runtime-context", "It is Monday", ("", "(no prompt)")),
    ],
)
def test_a_turn_that_the_user_did_not_begin_is_named_by_what_did(home, read, source, text, shown):
    log = LogBuilder(home).user("Go").reply("Done").end_turn()
    log.turn += 1
    log.add("turn/start", {"turn": 2})
    for kind, content in (("runtime-context", "It is Sunday"), (source, text)):
        log.add("user/message", {"content": content, "source": {"kind": kind}}, surfaceOp="append")
    conversation = read(log.reply("More"))
    assert headline(conversation.passages[conversation.turns[1].places[0]], "") == shown


def test_text_that_is_brought_back_is_not_called_a_fold(home, read):
    session = read(LogBuilder(home).user("Go").tool("bash", "a").end_turn().next_turn("More").reply("b")).session
    records = [SentRecord("", 2, 2, 1, 2, kind=RecordKind.RESULT), SentRecord("a", 4, 3, 1, 2, kind=RecordKind.RECALL)]
    folds = (one for record in records for one in Conversation(session, None, [record]).passages)
    assert [headline(one, "") for one in folds if one.kind is PassageKind.FOLD] == [
        ("Old steps folded before request 2", "(#2)"),
        ("Folded text brought back for this prompt", ""),
    ]


def test_a_passage_weighs_its_call_too_and_counts_once_for_each_request_in_the_form_it_had(home, read):
    text, pruned = server_log(50), "[... tool result middle pruned ...]"
    log = LogBuilder(home).user("Go").tool("write", text, file_path="a", content="one\ntwo\n").reply("1").reply("2")
    conversation = read(log.replace(pruned).reply("3"))
    weight = PassageWeigher(conversation, Replayer(Previewer())).weigh(conversation.passages[1], Settings())
    arguments = estimate_tokens('write{"file_path":"a","content":"one\\ntwo\\n"}')
    assert (weight.original, weight.requests, weight.added_lines) == (estimate_tokens(text) + arguments, 3, 2)
    assert weight.sent == 3 * arguments + 2 * estimate_tokens(text) + estimate_tokens(pruned)


@pytest.mark.parametrize("name", ["long", "public", "v4"])
def test_in_real_logs_every_item_has_a_row_every_call_counts_once_and_turns_add_up(open_index, name):
    index, prices = open_index(recorded_home(name)), Prices()
    for session_id, spend in spend_by_session(index, prices).items():
        session = index.load(index.find(session_id))
        conversation = Conversation(session)
        assert None not in [conversation.place_of(item.event) for item in session.items]
        numbers = [one.number for one in conversation.passages if one.number]
        assert numbers == sorted(set(numbers))
        made = sum(bool(block.call) for item in session.items for block in item.event.blocks)
        assert sum(len(one.calls) for one in conversation.passages) >= made
        assert sum(turn_spend(session, turn, prices).tokens for turn in conversation.turns) == spend.tokens
        assert conversation.passages[0].kind is PassageKind.TURN


@pytest.mark.parametrize(
    ("cwd", "given", "shown"),
    [
        ("/srv/shop", "cd /srv/shop && cat /srv/shop/a.py '/srv/shop/b'", "cat a.py 'b'"),
        ("/srv/shop", "ls /srv/shop/ /srv/shop2/a /old/srv/shop/a", "ls /srv/shop/ /srv/shop2/a /old/srv/shop/a"),
        ("C:\\work\\shop", "type C:/work/shop/a.py C:\\work\\shop\\b.py", "type a.py b.py"),
        ("/", "cat /etc/hosts", "cat /etc/hosts"),
    ],
)
def test_paths_are_relative_to_the_project(cwd, given, shown):
    assert call_gist(call("bash", command=given), cwd) == shown


def test_an_edit_reads_as_a_diff_with_the_changed_words_marked():
    edit = call(
        "edit", file_path="a", old_string="keep\ntotal = 1\n", new_string="keep\ntotal = 22\n", replace_all=True
    )
    shown = readable_call(edit)
    assert shown.text == "replace_all: true\n  keep\n- total = 1\n+ total = 22"
    assert [shown.text[slice(*span)] for span in (*shown.dropped, *shown.gained)] == ["1", "22"]
    several = call("multi_edit", path="a", edits=[{"oldText": "a", "newText": ""}, {"oldText": "b", "newText": "c"}])
    assert count_changed_lines(several) == (1, 2)


@pytest.mark.parametrize(
    ("one", "text"),
    [
        (call("write", file_path="a", content="x\ny"), "x\ny"),
        (call("str_replace_editor", command="create", path="a", file_text="x", old_str=None), "x"),
        (call("read", file_path="a"), ""),
        (call("bash", command="a\nb", timeout=5), "$ a\nb\ntimeout: 5"),
        (call("edit", file_path="a", new_string=7), "new_string: 7"),
        (Call("id", "edit", '{"cut off'), '{"cut off'),
    ],
)
def test_any_call_can_be_read(one, text):
    assert readable_call(one).text == text


def test_a_conversation_that_grows_event_by_event_equals_one_read_whole(open_index):
    index = open_index(DEMO_HOME)
    for entry in index.sessions():
        events, grown = index.load(entry).events, None
        for count in range(entry.summary.inherited_events, len(events) + 1):
            session = Session(entry, events[:count], index)
            earlier, grown, whole = grown, Conversation(session, grown), Conversation(session)
            assert (grown.passages, grown.turns, grown.models) == (whole.passages, whole.turns, whole.models)
            assert list(map(grown.place_of, events)) == list(map(whole.place_of, events))
            assert grown.places_in(earlier).tolist() == whole.places_in(earlier).tolist()


@pytest.mark.parametrize(("reason", "has_failed"), [("completed", False), ("forked", False), ("blocked", True)])
def test_a_turn_fails_in_the_conversation_as_in_the_diagnosis(home, read, reason, has_failed):
    conversation = read(LogBuilder(home).user("Go").reply("Done").end_turn(reason))
    assert any(passage.failed for passage in conversation.passages) is has_failed
    assert bool(session_causes(conversation.session)) is has_failed
