"""Run the benchmarks and print a Markdown table: `python -m tests.benchmarks [TOPIC ...]`."""

import os
import sys
from importlib import import_module
from pathlib import Path

from tests.benchmarks.homes import SCRATCH, private_user

_HELPERS = {"__init__", "__main__", "homes", "timing"}


def seconds(value):
    if value is None:
        return ""
    return f"{value:.2f} s" if value >= 1 else f"{value * 1e3:.3g} ms"


def main(topics):
    known = sorted({path.stem for path in Path(__file__).parent.glob("*.py")} - _HELPERS)
    if unknown := set(topics) - set(known):
        sys.exit(f"Unknown topic {', '.join(unknown)}. There are: {', '.join(known)}")
    os.environ.update(private_user(SCRATCH / "user"))
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    # Once this process has started a helper, its children no longer import from the working folder.
    os.environ["PYTHONPATH"] = str(Path(__file__).parents[2])
    # An installed program has its bytecode.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    print("| What | Ours | Beside | Its time | Ours ÷ its | Note |\n|---|--:|---|--:|--:|---|")
    for topic in topics or known:
        for row in import_module(f"tests.benchmarks.{topic}").measure():
            ratio = f"{row.ours / row.theirs:.2g}" if row.theirs and row.ours < 99 * row.theirs else ""
            ratio = ratio or (f"{row.ours / row.theirs:.0f}" if row.theirs else "")
            print(
                f"| {row.what} | {seconds(row.ours)} | {row.beside} | {seconds(row.theirs)} | {ratio} | {row.note} |",
                flush=True,
            )


if __name__ == "__main__":
    main(sys.argv[1:])
