import os
import sys
from types import TracebackType

from dsh_engine.workers import collect_seldom
from dsh_inspector.cli.main import cli
from dsh_inspector.cli.streams import prepare_streams


def _print_crash(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    from dsh_inspector.tracebacks import describe_crash

    sys.stderr.write(describe_crash(error))


def main() -> None:
    sys.excepthook = _print_crash
    prepare_streams()
    collect_seldom()
    # Otherwise importing numpy starts threads that spin on every core, for matrix work that is never asked for.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # On Windows, click would turn a search for "*.py" into file names, however it was quoted.
    cli(prog_name="dsh-inspector", windows_expand_args=False)


if __name__ == "__main__":
    main()
