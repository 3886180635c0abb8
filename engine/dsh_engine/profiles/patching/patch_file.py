"""One patch file: its entries, and edits that touch only the rows concerned."""

import codecs
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from dsh_engine.messages import InspectorError, say, system_cause
from dsh_engine.profiles.patching.dialect import Node, YamlError, is_expression, is_truthy, parse
from dsh_engine.profiles.patching.splice import Document, Route, SpliceError, value_at
from dsh_engine.system import open_shared

PATCH_NAME = "cordis.patch.yml"
LARGEST = 2 * 1024 * 1024

# What stands for a file that does not exist, so that taking our last entry out deletes the file again.
_NO_FILE = "# Created by dsh-inspector, which deletes this file when it takes the last entry out.\n[]\n"


class PatchError(InspectorError):
    """A fault in a patch file that would stop dsh from starting."""

    def __init__(self, path: Path, error: YamlError) -> None:
        self.path, self.line = path, error.line
        values = {"file": str(path), "line": error.line, "cause": error.cause}
        if error.line is None:
            super().__init__(say("{file} is not a valid patch: {cause}.", **values))
        else:
            super().__init__(say("{file} is not a valid patch, at line {line}: {cause}.", **values))


def read_bytes(path: Path) -> bytes | None:
    """A configuration file's content, or None if it does not exist."""
    try:
        with open_shared(path) as file:
            data = file.read(LARGEST + 1)
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise InspectorError(say("Cannot read {file}: {cause}.", file=str(path), cause=system_cause(error))) from error
    if len(data) > LARGEST:
        raise InspectorError(say("{file} is larger than the limit of {limit} MB.", file=str(path), limit=LARGEST >> 20))
    return data


@dataclass(frozen=True)
class PatchFile:
    """A cordis.patch.yml. Every edit returns a new one; `saving.save_edits` writes it."""

    path: Path
    document: Document
    bom: bytes = b""

    @classmethod
    def read(cls, path: Path) -> "PatchFile":
        return cls.parse(path, read_bytes(path))

    @classmethod
    def parse(cls, path: Path, data: bytes | None) -> "PatchFile":
        # Bytes that are not UTF-8 are carried through: dsh accepts them in comments.
        text = _NO_FILE if data is None else data.decode("utf-8-sig", "surrogateescape")
        try:
            root = _checked(parse(text))
        except YamlError as error:
            raise PatchError(path, error) from error
        return cls(path, Document(text, root), codecs.BOM_UTF8 if data and data.startswith(codecs.BOM_UTF8) else b"")

    @property
    def data(self) -> bytes | None:
        """The file's bytes; None for no file."""
        text = self.document.text
        return None if text == _NO_FILE else self.bom + text.encode("utf-8", "surrogateescape")

    @property
    def entries(self) -> list[dict[str, Any]]:
        entries: list[dict[str, Any]] = self.document.root.value
        return entries

    def line_of(self, route: Route) -> int:
        node, _ = self.document.find(route)
        return (node.key or node).line

    def inserted_row(self, row_id: str) -> dict[str, Any] | None:
        """The row that this file inserts under the id, as it is written."""
        return next((row for route, row in self._mentions(row_id) if len(route) > 1), None)

    def put_row(self, row_id: str, name: str, config: dict[str, Any]) -> "PatchFile":
        """Insert a row, or update it if this file inserts it already."""
        route = next((route for route, _ in self._mentions(row_id) if len(route) > 1), None)
        if route is None:
            return self.append({"insert": [{"id": row_id, "name": name, "config": config}]})
        return self.assign(route, "name", name).set_config(row_id, config)

    def remove_row(self, row_id: str) -> "PatchFile":
        """Take out the row's insertion, and every entry that patches it."""
        file = self
        for route, _ in self._mentions(row_id):
            alone = len(route) == 1 or len(value_at(file.entries, route[:2])) == 1
            file = file._edited(partial(file.document.delete, route[:1] if alone else route))
        return file

    def set_config(self, row_id: str, config: dict[str, Any]) -> "PatchFile":
        """Give a row its complete config: where this file last sets it, or else in a new entry."""
        route, row = next(((route, row) for route, row in self._mentions(row_id) if "config" in row), ((), {}))
        # An entry with a name is skipped if the row has another, which one file alone cannot tell.
        guarded = len(route) == 1 and row.get("name")
        return self.override(row_id, None if guarded or not route else route, "config", config)

    def append_disabling(self, row_id: str) -> "PatchFile":
        return self.append({"id": row_id, "disabled": True})

    def enable(self, row_id: str) -> "PatchFile":
        """Take out what turns the row off in this file. Another layer may still do so."""
        route = self._disabling(row_id)
        return self.unset(route, "disabled").enable(row_id) if route else self

    def override(self, row_id: str, route: Route | None, key: str, value: Any) -> "PatchFile":
        """Set a row's key in the mapping at `route`; where that would harm an alias or an expression, after it."""
        if route is not None and not is_expression(self.document.find((*route, key))[0].value):
            with suppress(InspectorError):
                return self.assign(route, key, value)
        return self.append({"id": row_id, key: value})

    def assign(self, route: Route, key: str, value: Any) -> "PatchFile":
        return self._edited(lambda: self.document.assign((*route, key), value))

    def assign_within(self, route: Route, within: Route, value: Any) -> "PatchFile":
        """Set a value below `route`, with any mappings on the way that are missing; None deletes it."""
        *parents, key = within
        if value is None:
            return self.unset((*route, *parents), str(key))
        if parents and value_at(self.entries, (*route, *parents)) is None:
            return self.assign_within(route, tuple(parents), {key: value})
        return self.assign((*route, *parents), str(key), value)

    def unset(self, route: Route, key: str) -> "PatchFile":
        """Delete a key, and with it an entry that says nothing else."""
        emptied = len(route) == 1 and self.document.find(route)[0].value.keys() == {"id", key}
        return self._edited(lambda: self.document.delete(route if emptied else (*route, key)))

    def append(self, entry: dict[str, Any]) -> "PatchFile":
        return self._edited(lambda: self.document.extend((), [entry]))

    def _mentions(self, row_id: str) -> Iterator[tuple[Route, dict[str, Any]]]:
        """The entries that patch the id and the rows inserted under it, last first."""
        for number, entry in reversed(list(enumerate(self.entries))):
            if is_truthy(entry.get("insert")):
                for place, row in reversed(list(enumerate(entry["insert"]))):
                    if isinstance(row, dict) and row.get("id") == row_id:
                        yield (number, "insert", place), row
            elif entry.get("id") == row_id:
                yield (number,), entry

    def _disabling(self, row_id: str) -> Route | None:
        route, row = next(((route, row) for route, row in self._mentions(row_id) if "disabled" in row), ((), {}))
        return route if is_truthy(row.get("disabled")) and not is_expression(row["disabled"]) else None

    def _edited(self, edit: Callable[[], Document]) -> "PatchFile":
        try:
            return PatchFile(self.path, edit(), self.bom)
        except SpliceError as error:
            message = say(
                "{file} cannot be edited without changing something else in it, such as an alias. Edit it by hand.",
                file=str(self.path),
            )
            raise InspectorError(message) from error


def _checked(root: Node | None) -> Node:
    if root is None or root.value is None:
        raise YamlError(say("it holds no list of entries; an empty one is written []"))
    if not isinstance(root.value, list):
        raise YamlError(say("it must be a list of entries, each starting with a dash"), root.line)
    for entry in root.members.values():
        if not isinstance(entry.value, dict):
            raise YamlError(say("an entry must be a mapping, such as id: with config:"), entry.line)
        rows = entry.value.get("insert")
        if rows is not None and (not isinstance(rows, list) or None in rows):
            raise YamlError(say("insert must be a list of rows, with no empty item"), entry.line)
    return root
