"""Stack traces: the frames at both ends and those of the application stay; those of libraries are hidden."""

import re
from collections.abc import Iterator

from dsh_engine.messages import say
from dsh_engine.shorten.squeeze.edits import HideAs, Lines, Span, indentation

_LIBRARY_FRAMES = HideAs("{} lines of library frames", say("Frames inside libraries and the runtime"))

_MOST_FRAME_LINES = 12
_HINTS = (" at ", "\tat ", 'File "', "goroutine ", "\tfrom ", "  from ", "#1 ", "stack backtrace", "  在 ", "  bei ")
_FRAME_START = (
    r'[ \t|]++File "[^"\n]*+", line \d'
    r"|[ \t]++(?:at|在|bei) [^\n]{0,400}?(?:\)|:\d++|:line \d++)(?: \{| ~?\[[^\n\[]*+)?\r?$"
    r"|[ \t]++from \S[^\n:]*+:\d++:in |#\d++ ++(?:0x|/|[A-Z]:\\)| {1,3}\d{1,3}: (?:0x|<|\w++::|rust_)"
    r"|(?:created by )?[\w./*()\[\]-]++(?:[^\n]{0,200}\))?\r?\n\t\S++(?: \+0x|\r?$)"
)
_FRAME = re.compile(_FRAME_START, re.MULTILINE)
FRAME_LINE = re.compile(rf"\n(?:{_FRAME_START})", re.MULTILINE)
_LIBRARY = re.compile(
    r"(?:site|dist)-packages|[/\\][Ll]ib[/\\]python|Python\d*[/\\]Lib[/\\]|<frozen "
    r"|node_modules|[( ]node:\w|\(internal/|<anonymous>\)"
    r"|/rustc/|\.cargo[/\\]registry"
    r"|: (?:core|std|alloc)::|/(?:local|lib)/go[-\d.]*/src/|/go/pkg/mod/"
    r"|/gems/|/lib/ruby/|[/\\]vendor[/\\]\S*\.(?:php|go|rb)\b"
    r"|(?:at|在|bei) (?:javax?|jakarta|jdk|sun|com\.sun|kotlinx?|scala|System|Microsoft|io\.netty|reactor"
    r"|org\.(?:junit|springframework|gradle|hibernate|mockito|eclipse\.(?:jetty|jdt)"
    r"|apache\.(?:catalina|coyote|tomcat|maven|commons|http)))\."
)


def judge_frames(lines: Lines) -> dict[int, HideAs | None]:
    """For each line of each trace, why it may be hidden, or None if it stays."""
    decided: dict[int, HideAs | None] = {}
    if any(hint in lines.text for hint in _HINTS):
        frames = list(_frames(lines))
        starts, stops = {first for first, _ in frames}, {stop for _, stop in frames}
        for first, stop in frames:
            is_inner = first in stops and stop in starts
            # Python quotes source on a frame's second line; Go and Rust give its place there.
            place_end = first + 1 if 'File "' in lines.texts[first] else min(stop, first + 2)
            is_foreign = is_inner and _LIBRARY.search(lines.between(first, place_end))
            decided |= dict.fromkeys(range(first, stop), _LIBRARY_FRAMES if is_foreign else None)
    return decided


def _frames(lines: Lines) -> Iterator[Span]:
    """The rows of each frame, with the deeper lines below it: Python's source and carets, Go's and Rust's places."""
    texts = lines.texts
    row = 0
    while row < len(texts):
        stop = row + 1
        if _FRAME.match(lines.text, lines.starts[row]):
            depth = indentation(texts[row])
            while stop < min(len(texts), row + _MOST_FRAME_LINES) and _is_deeper(texts[stop], depth):
                stop += 1
            yield row, stop
        row = stop


def _is_deeper(line: str, depth: int) -> bool:
    """Whether a line is indented further. One more tab counts, but one more space does not."""
    return indentation(line) > (depth + 1 if line.startswith(" ") else depth)
