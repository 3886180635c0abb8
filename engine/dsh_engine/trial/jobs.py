"""What a trial gives the model to do, and how its work is checked."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

# A longer reply could hold the right value by repeating everything.
_LONGEST_ANSWER = 1000

Files = Mapping[str, str]


class Step(NamedTuple):
    """A scripted reply that calls one tool."""

    tool: str
    arguments: dict[str, str]


class Turn(NamedTuple):
    """A prompt with the scripted steps and the closing words that answer it."""

    prompt: str
    steps: tuple[Step, ...] = ()
    closing: str = "Done."


@dataclass(frozen=True)
class Job:
    """A question or a task. `answer` is the text that the model must have seen.

    It passes if its reply holds `answer` or, with `wanted_files`, if it leaves those files so.
    `plain_way` is how a model might go about it, and is used only to foresee sizes.
    """

    name: str
    prompt: str
    answer: str
    files: Files
    is_question: bool = False
    plain_way: tuple[Step, ...] = ()
    wanted_files: Files = field(default_factory=dict)

    @property
    def most_requests(self) -> int:
        """How many requests the model gets: enough to look again for a question, and for detours in a task."""
        return 4 if self.is_question else len(self.plain_way) + 7

    def is_passed(self, reply: str, folder: Path) -> bool:
        if self.wanted_files:
            return all(_holds(folder / name, text) for name, text in self.wanted_files.items())
        without_separators = re.sub(r"(?<=\d),(?=\d{3})", "", reply)
        return len(reply) <= _LONGEST_ANSWER and find_value(self.answer, without_separators) is not None


def find_value(value: str, text: str) -> re.Match[str] | None:
    """Where the text has the value, not as a part of a longer number or name. Letters may touch a number."""
    pattern = rf"(?<!\d)(?<!\d\.){value}(?!\d)" if value.isdigit() else rf"\b{re.escape(value)}\b"
    return re.search(pattern, text, re.IGNORECASE | re.ASCII)


def _holds(path: Path, text: str) -> bool:
    return path.is_file() and path.read_bytes().split() == text.encode().split()


class Project:
    """Collects the files that scripted steps need. Without a shell, a command's output is a file to read."""

    def __init__(self, *, has_shell: bool) -> None:
        self.has_shell = has_shell
        self.files: dict[str, str] = {}
        self.outputs: dict[str, str] = {}
        self.edited: dict[str, str] = {}

    def read(self, path: str, text: str) -> Step:
        self.files[path] = text
        return Step("read", {"file_path": path})

    def edit(self, path: str, old: str, new: str) -> Step:
        self.edited[path] = self.files[path].replace(old, new)
        return Step("edit", {"file_path": path, "old_string": old, "new_string": new})

    def run(self, description: str, command: str, output: str, exit_code: int = 0) -> Step:
        """Make a step that runs `command`. That starts with the path of a script, which will print `output`."""
        script = command.split(maxsplit=1)[0].removeprefix("./")
        if not self.has_shell:
            path = script.removesuffix(".sh") + ".log"
            self.outputs[path] = f"$ {command}\n{output}"
            return Step("read", {"file_path": path})
        self.outputs[script] = f"#!/bin/sh\ncat <<'END'\n{output}END\nexit {exit_code}\n"
        return Step("bash", {"description": description, "command": command})
