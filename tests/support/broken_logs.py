"""A healthy recorded session, and the ways in which one gets broken."""

import copy
import json
import re
from pathlib import Path
from typing import NamedTuple

import zstandard

from dsh_resources import DEMO_HOME

PACKED, PLAIN = "session.v4.jsonl.zstd", "session.v4.jsonl"


def unpack(data):
    return zstandard.ZstdDecompressor().stream_reader(data, read_across_frames=True).read()


def frame(data):
    return zstandard.ZstdCompressor(write_checksum=True).compress(data)


class Log:
    """Two turns of one tool call each, to be edited and then saved in a home."""

    def __init__(self, cwd="/srv/demo/gateway", recorded=None):
        (path,) = [recorded] if recorded else DEMO_HOME.glob("sessions/*/session-ff51beb3-*/" + PACKED)
        self.header, *self.events = map(json.loads, unpack(path.read_bytes()).splitlines())
        self.header["cwd"] = str(cwd)
        self.id = self.header["id"]
        self.project = "--" + re.sub(r"[/\\:]+", "-", str(cwd)).lstrip("-") + "--"
        self.name = PACKED
        self.encode = lambda rows: b"".join(map(frame, rows))

    def all(self, kind):
        return [event for event in self.events if event["type"] == kind]

    def first(self, kind):
        return self.all(kind)[0]

    def add(self, kind, data, **fields):
        self.events.append({"type": kind, "seq": len(self.events), "time": 1, "data": data, **fields})
        return self.events[-1]["seq"]

    def prune(self, seq):
        shadow = {"shadowedRange": {"start": seq, "end": seq}, "shadowedSeqs": [seq], "shadowedTokenCount": 9}
        return self.add("compaction/prune", shadow)

    def replace_result(self, seq, text):
        self.prune(seq)
        data = copy.deepcopy(self.events[seq]["data"])
        data["message"]["content"] = [{"type": "text", "text": text}]
        operation = {"op": "replace", "startSeq": seq, "endSeq": seq}
        return self.add("tool/result", data, surfaceOp=operation, sourceEventSeqs=[seq])

    def in_a_turn(self, act):
        turn = len(self.all("turn/start")) + 1
        self.add("turn/start", {"turn": turn})
        act()
        self.add("turn/end", {"turn": turn, "reason": {"kind": "completed"}})

    def rows(self):
        return [json.dumps(row).encode() + b"\n" for row in (self.header, *self.events)]

    def save(self, home):
        path = Path(home, "sessions", self.project, self.id, self.name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(self.encode(self.rows()))
        return path


class Fault(NamedTuple):
    apply: object
    rule: str
    dsh_says: str
    mendable: bool


FAULTS = {}


def fault(rule, dsh_says, mendable=False):
    def register(apply):
        FAULTS[apply.__name__] = Fault(apply, rule, dsh_says, mendable)
        return apply

    return register


@fault("header-frame", "first frame is not exactly one header line", mendable=True)
def packed_as_one_frame(log):
    log.encode = lambda rows: frame(b"".join(rows))


@fault("packing", "invalid frame magic", mendable=True)
def unpacked_in_place(log):
    log.encode = b"".join


@fault("zero-tail", "invalid frame magic", mendable=True)
def power_cut(log):
    log.encode = lambda rows: b"".join(map(frame, rows)) + bytes(4096)


@fault("zero-tail", "corrupt", mendable=True)
def power_cut_within_a_frame(log):
    log.add("turn/start", {"turn": 3})

    def encode(rows):
        last = frame(rows[-1])
        return b"".join(map(frame, rows[:-1])) + last[:20].ljust(len(last), b"\0")

    log.encode = encode


@fault("message-id", "id", mendable=True)
def message_without_an_id(log):
    del log.all("user/message")[1]["data"]["id"]


@fault("stray-bytes", "unparsable committed event", mendable=True)
def saved_by_an_editor(log):
    def encode(rows):
        body = b"".join([*rows[1:5], b"\n", b"\xef\xbb\xbf", *rows[5:]]).replace(b"\n", b"\r\n")
        return frame(rows[0]) + frame(body.rstrip())

    log.encode = encode


@fault("dangling-prune", "shadowedSeqs do not name an exact current surface span", mendable=True)
def dangling_prune(log):
    log.in_a_turn(lambda: log.prune(log.first("tool/call")["seq"]))


@fault("old-source", "requires a producer-owned source kind", mendable=True)
def old_source(log):
    log.all("user/message")[1]["data"]["source"] = {"kind": "plugin", "plugin": "dsh-notes"}


@fault("plugin-event", "unknown to this harness and not marked ignorable", mendable=True)
def plugin_event(log):
    log.add("plugin:notes/saved", {"text": "half an emoji: \ud83d"})


@fault("replacement-outside-turn", "tool/result is outside an open turn", mendable=True)
def replaced_between_turns(log):
    log.replace_result(log.first("tool/result")["seq"], "shortened")


@fault("seq", "seq gap", mendable=True)
def batch_written_twice(log):
    at = log.first("tool/call")["seq"]
    log.events[at + 2 : at + 2] = log.events[at : at + 2]


@fault("seq", "seq gap", mendable=True)
def opened_by_a_second_dsh(log):
    result = log.first("tool/result")
    unknown = copy.deepcopy(result)
    unknown["data"]["error"] = {"name": "ToolOutcomeUnknownError", "code": "TOOL_OUTCOME_UNKNOWN"}
    unknown["data"]["message"] |= {"isError": True, "content": [{"type": "text", "text": "Interrupted."}]}
    closers = [
        ("step/end", {"turn": 1, "step": 1}),
        ("turn/end", {"turn": 1, "reason": {"kind": "interrupted"}}),
        ("session/end-seed", {}),
    ]
    log.events[result["seq"] : result["seq"]] = [
        unknown,
        *(
            {"type": kind, "seq": seq, "time": 1, "data": data}
            for seq, (kind, data) in enumerate(closers, result["seq"] + 1)
        ),
    ]


@fault("seq", "seq gap")
def two_writers_with_conversation(log):
    other = copy.deepcopy(log.first("assistant/message"))
    other["data"]["message"]["id"] = "another"
    log.events.insert(other["seq"] + 1, other)


@fault("damaged-frame", "failed validation")
def flipped_bit(log):
    def encode(rows):
        frames = [bytearray(frame(row)) for row in rows]
        frames[9][-1] ^= 1
        return b"".join(frames)

    log.encode = encode


@fault("bad-row", "unparsable committed event")
def row_that_is_not_json(log):
    log.encode = lambda rows: b"".join(map(frame, [*rows[:9], rows[9][:20] + b"\n", *rows[10:]]))


@fault("header", "does not exist")
def header_with_an_extra_field(log):
    log.header["note"] = "mine"


@fault("newer-format", "written by a newer harness")
def newer_format(log):
    log.header["version"], log.name = 5, "session.v5.jsonl.zstd"


@fault("wrong-folder", "and cwd identify")
def moved_to_another_project(log):
    log.project = "--elsewhere--"


@fault("unknown-event", "unknown to this harness and not marked ignorable")
def unknown_event(log):
    log.add("session/pinned", {})


@fault("shape", "requires toolCallId")
def result_without_a_call_id(log):
    log.first("tool/result")["data"]["message"]["toolCallId"] = ""


@fault("shape", "must omit empty tools")
def empty_list_of_tools(log):
    log.first("request/header")["data"]["header"]["tools"] = []


@fault("shape", "invalid settlement fields")
def reply_without_its_stream(log):
    del log.first("assistant/message")["data"]["stream"]


@fault("replacement", "replacement range is not on the current surface")
def replaced_twice(log):
    def act():
        log.replace_result(log.first("tool/result")["seq"], "short")
        log.events.append(log.events[-1] | {"seq": len(log.events)})

    log.in_a_turn(act)


@fault("turn-order", "turn/start does not open the expected turn")
def skipped_turn(log):
    log.add("turn/start", {"turn": 7})


@fault("tool-call", "repeats advertised tool call")
def one_id_for_two_calls(log):
    content = log.first("assistant/message")["data"]["message"]["content"]
    content.append(content[-1])


@fault("compaction", "has no matching compaction/start")
def compaction_never_started(log):
    log.add("compaction/end", {"compactionId": "lost", "turn": None})


@fault("fork-marker", "lacks an inherited end-seed marker")
def fork_without_its_marker(log):
    log.header |= {"isSeeded": True}


def broken(name, cwd="/srv/demo/gateway"):
    log = Log(cwd)
    FAULTS[name].apply(log)
    return log


def save_broken(home, name, session):
    log = broken(name)
    log.id = log.header["id"] = session
    return log.save(home)
