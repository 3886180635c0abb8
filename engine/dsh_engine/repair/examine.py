"""Reads logs as strictly as dsh does. Nothing here writes or locks."""

import codecs
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import IO

from dsh_engine.logs.frames import Damage, OpenRow, Rows, is_compressed, read_rows
from dsh_engine.logs.limits import LimitError, check_fault_count
from dsh_engine.logs.model import NEWEST_FORMAT
from dsh_engine.logs.sources import LogFile, LogSource, Unreadable
from dsh_engine.messages import InspectorError, Message, in_a_row, say, system_cause
from dsh_engine.repair import placement
from dsh_engine.repair.events import EventRules
from dsh_engine.repair.findings import FaultError, Json, LogFinding, LogVerdict, Report, Rule
from dsh_engine.repair.numbering import RowNumbers
from dsh_engine.repair.power_cut import MAGIC_LENGTH, is_power_cut, start_of_zeros
from dsh_engine.repair.rows import parse_row
from dsh_engine.repair.shapes import EventEnvelope, Header, require
from dsh_engine.repair.unstick import check_stuck

# In earlier formats one row can stand for several events.
_FIRST_WITH_ONE_EVENT_A_ROW = 2
# With any of these, part of the log is unknown, and writing it again could lose that part.
_FORBID_MENDING = (Rule.UNREADABLE, Rule.DAMAGED_FRAME, Rule.HEADER, Rule.NEWER_FORMAT)
_NEWER_DSH_MAY_ALLOW = say("A newer dsh wrote this log and may allow that, so it is left as it is.")


def examine_source(
    source: LogSource,
    plugin_types: Collection[str] = (),
    *,
    session: str | None = None,
    on_progress: Callable[[int, int], None] = lambda done, total: None,
) -> Iterator[Report]:
    """A report on each log, healthy ones included. `plugin_types` are event types known to be a plugin's.

    `on_progress` gets the logs done and their total, also many times within a log, and may raise to stop the work.
    """
    found = sorted(source.find_logs(), key=lambda entry: entry.path)
    logs = [log for log in found if isinstance(log, LogFile)]
    mixed = placement.check_packing(logs)
    chosen = found if session is None else _logs_of(session, logs)
    for done, entry in enumerate(chosen):
        if isinstance(entry, Unreadable):
            yield Report(LogFile(entry.path, 0, 0, "", 0), None, (_unreadable(entry.cause),))
            continue
        report = replace(examine(entry, plugin_types, partial(on_progress, done, len(chosen))), alias=source.alias)
        yield replace(report, findings=(mixed[entry], *report.findings)) if entry in mixed else report


def _logs_of(session: str, logs: list[LogFile]) -> list[LogFile]:
    """Find the logs of the session whose id contains this text.

    By the folder, which dsh names after the session: a broken log may have no header to ask. Else by the header.
    """
    for name_of in (lambda log: Path(log.key).parent.name, _id_in_header):
        names = {log: name_of(log) for log in logs}
        matches = {name for name in names.values() if session in name}
        if len(matches) > 1 and session not in matches:
            raise InspectorError(say("{count} sessions match {session}.", count=len(matches), session=session))
        if matches:
            meant = min(matches, key=len)
            return [log for log, name in names.items() if name == meant]
    raise InspectorError(say("No session matches {name}.", name=session))


def _id_in_header(log: LogFile) -> str:
    with suppress(OSError, LimitError, FaultError, RecursionError), log.open() as file:
        for part in read_rows(file, log.key, log.size):
            if isinstance(part, Rows) and part.rows:
                return str(parse_row(part.rows[0].removeprefix(codecs.BOM_UTF8), Rule.HEADER).get("id", ""))
    return ""


def examine(log: LogFile, plugin_types: Collection[str] = (), pulse: Callable[[], None] = lambda: None) -> Report:
    """Check one log. `pulse` is called often, and may raise to stop the work."""
    check = _LogCheck(log, plugin_types, pulse, surplus=frozenset())
    if check.numbering.surplus and check.version == NEWEST_FORMAT:
        # The events were followed through rows that turned out to be surplus.
        check = _LogCheck(log, plugin_types, pulse, surplus=check.numbering.surplus)
    return check.report()


class _LogCheck:
    """One pass over a log. `surplus` are rows to pass over, which an earlier pass found to be repeats."""

    def __init__(
        self, log: LogFile, plugin_types: Collection[str], pulse: Callable[[], None], surplus: Collection[int]
    ) -> None:
        self.numbering = RowNumbers()
        self._log, self._plugin_types, self._surplus = log, plugin_types, surplus
        self._findings: list[LogFinding] = []
        self._edits: dict[int, bytes] = {}
        self._session: str | None = None
        self.version: int | None = None
        self._events: EventRules | None = None
        self._packed = self._named_packed = False
        self._row = self._last_filled_row = self._last_turn_end = self._bad_rows = 0
        try:
            with log.open() as file:
                self._read(file, pulse)
            self._check_stuck()
        except OSError as error:
            self._findings.append(_unreadable(system_cause(error)))
        except LimitError as error:
            self._findings.append(_unreadable(error.message))
        except RecursionError:
            self._findings.append(_unreadable(say("The row is nested too deeply."))._replace(row=self._row))
        except FaultError as fault:
            verdict = LogVerdict.UNRECOGNISED if fault.rule is Rule.NEWER_FORMAT else LogVerdict.REFUSED
            self._findings.append(LogFinding(fault.rule, fault.message, row=1, verdict=verdict))

    def report(self) -> Report:
        findings = list(self._findings if self._named_packed else self._as_in_a_plain_log())
        edits = self._edits
        if self._events and self._events.is_from_newer_dsh:
            # Only what is wrong with the file is mended, never an event.
            findings = [_left_to_newer_dsh(one) if one.rule is Rule.SEQ and one.mend else one for one in findings]
            findings += map(_left_to_newer_dsh, self._events.findings)
        elif self._events:
            findings += self._events.findings
            edits = edits | dict.fromkeys(self._surplus, b"") | self._events.edits
        if self._log.member or any(finding.rule in _FORBID_MENDING for finding in findings):
            findings, edits = [finding._replace(mend=None) for finding in findings], {}
        return Report(self._log, self._session, tuple(sorted(findings, key=lambda finding: finding.row or 0)), edits)

    def _check_stuck(self) -> None:
        events = self._events
        if not events or not events.ends_on_failed_request or self._findings or events.findings:
            return
        if stuck := check_stuck(self._log, is_from_newer_dsh=events.is_from_newer_dsh):
            self._findings.append(stuck.finding)
            self._edits |= stuck.edits

    def _as_in_a_plain_log(self) -> Iterator[LogFinding]:
        """Give the findings as they apply to a log that is not compressed.

        In a plain log, dsh takes a bad row in the last turn for an unfinished write, and cuts the file there.
        """
        for finding in self._findings:
            row = finding.row or 0
            if finding.rule not in (Rule.BAD_ROW, Rule.SEQ, Rule.STRAY_BYTES) or row <= max(self._last_turn_end, 1):
                yield finding
            elif row <= self._last_filled_row:
                yield finding._replace(verdict=LogVerdict.TRUNCATED)

    def _read(self, file: IO[bytes], pulse: Callable[[], None]) -> None:
        self._packed = is_compressed(file, self._log.key)
        self._named_packed = named.is_packed if (named := placement.named_format(self._log)) else self._packed
        if self._named_packed != self._packed:
            message = say("The file's name and its content disagree on whether it is packed.")
            self._findings.append(LogFinding(Rule.PACKING, message, say("Write the same rows as the name says.")))
        in_first_frame, between_rows = self._packed, True
        for part in read_rows(file, self._log.key, self._log.size):
            pulse()
            if isinstance(part, Damage):
                self._check_damage(file, part, between_rows)
            elif isinstance(part, OpenRow):
                self._check_open_row(part.row, in_first_frame)
            else:
                for text in part.rows:
                    self._check_row(text)
                between_rows = part.resume_at is not None
                if in_first_frame and between_rows:
                    in_first_frame = False
                    self._check_first_frame()
        if self.version is None:
            raise FaultError(Rule.HEADER, say("The log has no header."))
        if self._events:
            self._events.finish()

    def _check_first_frame(self) -> None:
        if self._row != 1:
            message = say("The first frame holds {rows:,} rows; it may hold only the header.", rows=self._row)
            self._findings.append(LogFinding(Rule.HEADER_FRAME, message, say("Give the header a frame of its own."), 1))

    def _check_damage(self, file: IO[bytes], damage: Damage, between_rows: bool) -> None:
        size = damage.end - damage.start
        if damage.at_end and between_rows and self._named_packed:
            if damage.unfinished or size < MAGIC_LENGTH:
                return  # dsh recovers from this by itself
            if is_power_cut(file, damage):
                size = damage.end - start_of_zeros(file, damage)
                message = say("The file ends in {size:,} zero bytes, as after a power cut.", size=size)
                self._findings.append(LogFinding(Rule.ZERO_TAIL, message, say("Remove them."), self._row + 1))
                return
        message = say("Bytes {start:,} to {end:,} are damaged.", start=damage.start, end=damage.end)
        self._lose_row(Rule.DAMAGED_FRAME, message, self._row + 1)

    def _check_open_row(self, text: bytes, in_first_frame: bool) -> None:
        if not (self._packed or self._named_packed):
            return  # an unfinished write, which dsh drops
        self._check_row(text)
        if in_first_frame:
            self._check_first_frame()
        if self._last_filled_row == self._row:
            mend = say("Add the line end.")
            self._findings.append(LogFinding(Rule.STRAY_BYTES, say("The last row has no line end."), mend, self._row))

    def _check_row(self, text: bytes) -> None:
        self._row += 1
        if text.startswith(codecs.BOM_UTF8):
            text = text.removeprefix(codecs.BOM_UTF8)
            self._tidy(text, say("The row starts with a byte order mark."))
        if not text.strip():
            self._tidy(b"", say("The line is blank."))
            return
        self._last_filled_row = self._row
        if self.version is None:
            self._check_header(text)
            return
        try:
            self._check_event(text, parse_row(text, Rule.BAD_ROW))
        except FaultError as fault:
            self._lose_row(fault.rule, fault.message, self._row)

    def _tidy(self, text: bytes, message: Message) -> None:
        self._findings.append(LogFinding(Rule.STRAY_BYTES, message, say("Remove it."), self._row))
        self._edits.setdefault(self._row, text)

    def _check_header(self, text: bytes) -> None:
        header = parse_row(text, Rule.HEADER)
        version, session, cwd = header.get("version"), header.get("id"), header.get("cwd")
        if header.get("type") != "session" or not isinstance(version, int) or not isinstance(session, str):
            raise FaultError(Rule.HEADER, say("The log has no header."))
        self.version, self._session = version, session
        if version > NEWEST_FORMAT:
            raise FaultError(Rule.NEWER_FORMAT, say("Format v{version} is newer than these rules.", version=version))
        if (named := placement.named_format(self._log)) and named.version != version:
            message = say(
                "The file's name says v{named} and its header v{version}.", named=named.version, version=version
            )
            raise FaultError(Rule.HEADER, message)
        if version == NEWEST_FORMAT:
            fields = require(header, Header, Rule.HEADER)
            self._events = EventRules(is_fork=fields.is_seeded, plugin_types=self._plugin_types)
            self._events.is_from_newer_dsh = fields.origin == "side"
        self._findings += placement.check_folder(self._log, session, cwd if isinstance(cwd, str) else None)

    def _check_event(self, text: bytes, event: Json) -> None:
        if event.get("type") == "turn/end":
            self._last_turn_end = self._row
        if (self.version or 0) < _FIRST_WITH_ONE_EVENT_A_ROW:
            return
        if not require(event, EventEnvelope, Rule.BAD_ROW).ignorable:
            raise FaultError(Rule.BAD_ROW, say("ignorable must be true or absent."))
        if finding := self.numbering.check(self._row, text, event):
            # Removing rows is a v4 mend.
            self._findings.append(finding if self._events else finding._replace(mend=None))
            if not (finding.mend and self._events):
                self._fall_out_of_step()
        if self._events and self._row not in self._surplus:
            self._events.check(self._row, event)

    def _lose_row(self, rule: Rule, message: Message, row: int) -> None:
        self._findings.append(LogFinding(rule, message, row=row))
        self.numbering.skip()
        self._fall_out_of_step()

    def _fall_out_of_step(self) -> None:
        self._bad_rows += 1
        check_fault_count(self._bad_rows)
        if self._events:
            self._events.in_step = False


def _left_to_newer_dsh(finding: LogFinding) -> LogFinding:
    if finding.verdict is LogVerdict.UNRECOGNISED:
        return finding
    message = in_a_row(finding.message, _NEWER_DSH_MAY_ALLOW)
    return finding._replace(message=message, mend=None, verdict=LogVerdict.UNRECOGNISED)


def _unreadable(cause: Message | str) -> LogFinding:
    return LogFinding(Rule.UNREADABLE, say("Reading stopped: {cause}", cause=cause), verdict=LogVerdict.UNCHECKED)
