import io
import sys
from types import TracebackType

from dsh_inspector.cli.main import cli


def _print_crash(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    from dsh_inspector.tracebacks import describe_crash

    sys.stderr.write(describe_crash(error))


def main() -> None:
    sys.excepthook = _print_crash
    for stream in (sys.stdout, sys.stderr):
        # Logs hold any character; a console may not.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # On Windows, click would turn a search for "*.py" into file names, however it was quoted.
    cli(prog_name="dsh-inspector", windows_expand_args=False)


if __name__ == "__main__":
    main()
