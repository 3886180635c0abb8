"""What a call says about its result: whether it is a file, a log, or a choice of lines that the model made."""

import re

from dsh_engine.shorten.squeeze.origin import Origin

_HEREDOC = re.compile(r"<<-?\s?['\"]?(\w+)['\"]?([^\n]*+)\n.*?(?:^\s?\1$|\Z)", re.DOTALL | re.MULTILINE)
_PRINTER = re.compile(
    r"(?:^|[;&|(\n{\"'`]|\b(?:do|then|else|sudo|xargs|exec|timeout \w+)\s|\s(?=(?:cat|nl|sed)\s))"
    r"[ \t]{0,8}+(?:/usr)?(?:/bin/)?"
    r"(z?cat|bat|nl|tac|head|tail|sed|awk|less|more|type|gc|get-content|grep|rg|jq|yq"
    r"|git (?:-c \S++ |--\S++ ){0,3}(?:show|blame|cat-file))"
    r"\b(?!-)((?:'[^'\n]{0,200}'|\"[^\"\n]{0,200}\"|[^;&|\n])*+)"
)
_OPERAND = re.compile(r"'[^']*'|\"[^\"]*\"|\S+")
_PROGRAM_READS = re.compile(r"tools\.read|readfile|read_text|readalltext|getsource|\bopen\(")
_QUOTED_FILE = re.compile(r"[\w-]\.([a-z]\w{0,9})['\"`]")
_SUFFIX = re.compile(r"\.([a-z]\w{0,9})$")
_LOG_FILE = re.compile(
    r"\.(?:log|out|err|output|tap|trace)(?:\.(?:\d+|gz|txt|jsonl))*$|(?:^|[/\\])logs?[/\\][^.]*$|^/(?:proc|dev|sys)/"
    r"|(?:^|sys|[^a-z])log(?:\.txt|\.jsonl)?$"
)
# A test compares against such a file, so it is edited.
_EXPECTED_OUTPUT = re.compile(
    r"(?<![a-z])(?:expect(?:ed)?|exp|golden|fixtures?|testdata|tests)(?![a-z]).*(?<=\.out|\.err)$"
)
_LOG_READER = re.compile(r"\b(?:docker|podman|kubectl|compose|pm2) logs\b|\bjournalctl\b|\bdmesg\b")
_FILTER = re.compile(
    r"\b(?:[ezf]?grep|rg|ag|ack|awk|jq|findstr|select-string|sls|where-object|sort|uniq)\b|\bsed -n"
    r"|\bselect\s[^;]{1,500}?\sfrom\s"
)
_CONFIGURATION = re.compile(r"\.(?:json[c5]?|ipynb)\b|conf|settings")

DATA_SUFFIXES = ("txt", "csv", "tsv", "jsonl", "ndjson")


def command_of(origin: Origin) -> str:
    """The shell command, the program or the query of a call, in lower case."""
    given = map(origin.arguments.get, ("command", "cmd", "code", "sql", "query"))
    return next((text.lower() for text in given if isinstance(text, str)), "")


def without_heredocs(command: str) -> str:
    return _HEREDOC.sub(r"\2", command) if "<<" in command else command


def printed_suffix(command: str) -> str | None:
    """The suffix, perhaps empty, of the first file that a command prints. A log does not count."""
    return next((suffix for name in _printed_files(command) if (suffix := file_suffix(name)) is not None), None)


def file_suffix(name: str) -> str | None:
    """A file's suffix, perhaps empty. None for a log, which nobody edits."""
    if _is_log(name):
        return None
    return found[1] if (found := _SUFFIX.search(name)) else ""


def _is_log(name: str) -> bool:
    return _LOG_FILE.search(name) is not None and not _EXPECTED_OUTPUT.search(name)


def prints_log(command: str) -> bool:
    return bool(_LOG_READER.search(command)) or any(map(_is_log, _printed_files(command)))


def picks_lines(command: str) -> bool:
    """Whether a command searches, queries or sorts. Its lines are then a list, even if they come from a log."""
    return _FILTER.search(command) is not None


def names_configuration(origin: Origin) -> bool:
    return _CONFIGURATION.search(f"{origin.tool} {origin.arguments}".lower()) is not None


def _printed_files(command: str) -> tuple[str, ...]:
    command = without_heredocs(command)
    files = [name for found in _PRINTER.finditer(command) for name in _operands(found[1], found[2], found[0])]
    if _PROGRAM_READS.search(command):
        files += (f"file.{suffix}" for suffix in _QUOTED_FILE.findall(command))
    return tuple(files)


def _operands(program: str, rest: str, whole: str) -> list[str]:
    """The files that one printing program is given. `rest` is its arguments, and `whole` the matched command."""
    words = _OPERAND.findall(rest)
    if program == "sed" and any(word.startswith(("-i", "--in-place")) for word in words):
        return []
    if any(word.startswith(">") and not word.startswith(">&") for word in words):
        return []
    names = [word.strip("'\"`),}") for word in words if not word.startswith(("-", "+", "2>", "<<"))]
    names = [name for name in names if name and not name.isdigit()]
    if program.endswith(" show"):
        return [name for name in names if ":" in name]
    if program in ("grep", "rg"):
        # Matches from several files come with their places, and are search results.
        return names[1:] if len(names) == 2 and _SUFFIX.search(names[1]) and "*" not in names[1] else []
    if program in ("sed", "awk", "jq", "yq"):
        return names[1:]
    return names or (["unnamed"] if whole.startswith("xargs") else [])
