import io
import sys

from dsh_inspector.cli.main import cli


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Logs hold any character; a console may not.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    # On Windows, click would turn a search for "*.py" into file names, however it was quoted.
    cli(prog_name="dsh-inspector", windows_expand_args=False)


if __name__ == "__main__":
    main()
