"""Which of the model's calls may run.

dsh's sandbox stops writes outside the scratch folder, but lets a tool read the whole disk and reach the network.
Whatever a tool reads is sent to the provider, so the tools are kept to the generated files.
"""

import os
import re
import shlex
from collections.abc import Iterator, Mapping
from pathlib import Path

from dsh_engine.trial.jobs import Files

_PROGRAMS = ("cat", "cut", "echo", "grep", "head", "ls", "nl", "pwd", "sed", "sort", "tail", "tr", "uniq", "wc")
_SEPARATORS = ("|", "||", "&&", ";")
_DISCARDED_ERRORS = re.compile(r"(?<=\s)2>(?:&1|\s?/dev/null)(?=[\s|;&]|$)")
# Outside single quotes, the shell would make other words of these. A `$` that ends a quoted pattern stays itself.
_EXPANSION = re.compile(r"""\$(?!")|[`\n]""")
_QUOTED = re.compile(r"""'[^']*'|"(?:\\.|[^"\\])*"|\\.""")
# Other scripts of sed can read files and run programs.
_PRINTING_SCRIPT = re.compile(r"(?:\d+|/[^/\\]*/)(?:,(?:\+?\d+|\$|/[^/\\]*/))?p")
# These options name a program to run, or a file that lists further files.
_INDIRECT_OPTIONS = ("--co", "--files0")
_OUTSIDE = "Only the files in the working folder may be used. Name them by relative paths."
_ONLY_TEXT_TOOLS = (
    f"Here the shell runs only the project's own scripts and {', '.join(_PROGRAMS)} (sed only as sed -n 'N,Mp'),"
    " without variables or redirection. Change files with the edit tool."
)


def refusal(arguments: Mapping[str, object], folder: Path, files: Files) -> str | None:
    """What to tell the model instead of running its call, or None. `files` are those that the job began with."""
    paths = [arguments.get(key) for key in ("file_path", "path", "workdir", "cwd")]
    if any(isinstance(path, str) and not _is_inside(path, folder) for path in paths):
        return _OUTSIDE
    command = arguments.get("command")
    if not isinstance(command, str):
        return None
    try:
        commands = list(_simple_commands(command.strip()))
    except ValueError:
        return _ONLY_TEXT_TOOLS
    for words in commands:
        if not _is_allowed(words, folder, files):
            return _ONLY_TEXT_TOOLS
        if not all(_is_inside(_without_option(word), folder) for word in _possible_paths(words)):
            return _OUTSIDE
    return None


def _simple_commands(command: str) -> Iterator[list[str]]:
    """The words of each command in a pipeline or list. Raises ValueError for any other syntax of the shell."""
    command = _DISCARDED_ERRORS.sub("", command)
    expanding = _QUOTED.sub(lambda quoted: "" if quoted[0].startswith("'") else quoted[0], command)
    # With the quoted parts blanked, what is left at each place is the shell's own.
    bare = _QUOTED.sub(lambda quoted: "_" * len(quoted[0]), command)
    if _EXPANSION.search(expanding) or re.search(r"[$<>(){}#]|(?<!&)&(?!&)|(?<![\w*])\.[*?[]", bare):
        raise ValueError(command)
    start = 0
    for separator in re.finditer("|".join([*map(re.escape, sorted(_SEPARATORS, key=len, reverse=True)), "$"]), bare):
        if words := shlex.split(command[start : separator.start()]):
            yield words
        start = separator.end()


def _is_allowed(words: list[str], folder: Path, files: Files) -> bool:
    program, *rest = words
    if program in ("sh", "bash") and rest:
        return _is_own_script(rest[0], folder, files)
    if program == "cd":
        return len(rest) == 1 and (folder / rest[0]).resolve() == folder
    if program == "sed":
        has_more_options = any(word.startswith("-") for word in rest[1:])
        return len(rest) > 1 and rest[0] == "-n" and not has_more_options and bool(_PRINTING_SCRIPT.fullmatch(rest[1]))
    if program in _PROGRAMS:
        return not any(word.startswith(_INDIRECT_OPTIONS) and program in ("sort", "wc") for word in rest)
    return "/" in program and _is_own_script(program, folder, files)


def _is_own_script(word: str, folder: Path, files: Files) -> bool:
    """Whether a word names one of the job's scripts, which the model has not changed."""
    name = word.removeprefix(f"{folder}/").removeprefix("./")
    path = folder / name
    return name.endswith(".sh") and name in files and path.is_file() and path.read_bytes() == files[name].encode()


def _possible_paths(words: list[str]) -> list[str]:
    return words[3:] if words[0] == "sed" else words[1:]


def _without_option(word: str) -> str:
    """The value in `-f/path` or `--file=/path`."""
    return re.sub(r"^-[\w-]*=?", "", word)


def _is_inside(path: str, folder: Path) -> bool:
    return not path.startswith("~") and Path(os.path.normpath(folder / path)).is_relative_to(folder)
