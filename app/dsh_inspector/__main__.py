import io
import sys

from dsh_inspector.cli.main import cli


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Logs hold any character; a console may not.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    cli(prog_name="dsh-inspector")


if __name__ == "__main__":
    main()
