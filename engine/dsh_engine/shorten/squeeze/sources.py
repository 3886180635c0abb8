"""What a call says about its result: whether it is a file that the model may edit, or a list that it asked for."""

import re

from dsh_engine.shorten.squeeze.origin import Origin

_CODE_TOOLS = (
    *("read", "read_file", "view", "cat", "write", "edit", "str_replace", "str_replace_editor"),
    *("read_text_file", "read_multiple_files", "write_file", "edit_file", "multi_edit"),
)
GUARANTEED_KINDS = dict.fromkeys(_CODE_TOOLS, "code") | dict.fromkeys(("diff", "patch", "apply_patch"), "diff")

_HEREDOC = re.compile(r"<<-?\s?['\"]?(\w+)['\"]?([^\n]*+)\n.*?(?:^\s?\1$|\Z)", re.DOTALL | re.MULTILINE)
_PRINTER = re.compile(
    r"(?:^|[;&|(\n{\"'`]|\b(?:do|then|else|sudo|xargs|exec)\s|\s(?=(?:cat|nl|sed)\s))[ \t]{0,8}+(?:/usr)?(?:/bin/)?"
    r"(cat|bat|nl|tac|head|tail|sed|awk|less|more|type|gc|get-content|grep|rg|git (?:show|blame|cat-file))\b(?!-)"
    r"((?:'[^'\n]{0,200}'|\"[^\"\n]{0,200}\"|[^;&|\n])*+)"
)
_OPERAND = re.compile(r"'[^']*'|\"[^\"]*\"|\S+")
_PROGRAM_READS = re.compile(r"tools\.read|readfile|read_text|readalltext|getsource|\bopen\(")
_QUOTED_FILE = re.compile(r"[\w-]\.([a-z]\w{0,9})['\"`]")
_SUFFIX = re.compile(r"\.([a-z]\w{0,9})$")
_OUTPUT_FILE = re.compile(
    r"\.(?:log|out|err|output|jsonl|ndjson|csv|tsv|txt|tap|trace)(?:\.\d+)?$|(?:^|[/\\])logs?[/\\][^.]*$|^/(?:proc|dev|sys)/"
    r"|(?:^|sys|[^a-z])log$"
)
_EDITED_TEXT_FILE = re.compile(r"(?:requirements|constraints)[\w-]{0,30}\.txt$|cmakelists\.txt$|changelog$")
# A small JSON file is configuration, which gets edited; a large one is data.
_LARGEST_JSON_SOURCE = 4000

_LISTING = re.compile(
    r"(?<![\w./-])(?:ls|ll|dir|find|fd|du|df|ps|wc|env|printenv|list|freeze|outdated|status|show|branch|tag|search"
    r"|select|describe|lsof|ss|netstat|nm|jq|uniq|get(?:-(?!content)\w+)?|gci|git log|dpkg -l|--help|--list)(?![\w./-])"
    r"|\.[ct]sv\b|\bprint\(|console\.log|\bdo (?:echo|printf)\b|\bawk\b"
)


def guaranteed_kind(tool: str) -> str | None:
    """The kind of a tool's results, if they are files or patches. An MCP server's prefix does not matter."""
    return GUARANTEED_KINDS.get(tool.lower().rpartition("__")[2])


def command_of(origin: Origin) -> str:
    """The shell command or the program of a call, in lower case."""
    arguments = origin.arguments
    return next((text.lower() for key in ("command", "cmd", "code") if isinstance(text := arguments.get(key), str)), "")


def asks_for_listing(command: str) -> bool:
    return _LISTING.search(command) is not None


def printed_source(command: str, size: int) -> str | None:
    """The suffix, perhaps empty, of a source file that a command prints. None if it prints none."""
    command = _HEREDOC.sub(r"\2", command) if "<<" in command else command
    files = [name for found in _PRINTER.finditer(command) for name in _printed_files(found[1], found[2], found[0])]
    if _PROGRAM_READS.search(command):
        files += (f"file.{suffix}" for suffix in _QUOTED_FILE.findall(command))
    for name in files:
        suffix = found[1] if (found := _SUFFIX.search(name)) else ""
        is_output = _OUTPUT_FILE.search(name) and not _EDITED_TEXT_FILE.search(name)
        if not is_output and not (suffix == "json" and size > _LARGEST_JSON_SOURCE):
            return suffix
    return None


def _printed_files(program: str, rest: str, whole: str) -> list[str]:
    words = _OPERAND.findall(rest)
    if program == "sed" and any(word.startswith(("-i", "--in-place")) for word in words):
        return []
    if any(word.startswith(">") and not word.startswith(">&") for word in words):
        return []
    names = [word.strip("'\"`),}") for word in words if not word.startswith(("-", "+", "2>", "<<"))]
    names = [name for name in names if name and not name.isdigit()]
    if program == "git show":
        return [name for name in names if ":" in name]
    if program in ("grep", "rg"):
        # Matches from several files come with their places, and are search results.
        return names[1:] if len(names) == 2 and _SUFFIX.search(names[1]) and "*" not in names[1] else []
    if program in ("sed", "awk"):
        return names[1:]
    return names or (["unnamed"] if whole.startswith("xargs") else [])
