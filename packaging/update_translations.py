"""Collect the program's sentences into the .ts catalogues, and compile those to .qm.

Run it after changing a sentence, translate what is unfinished (Qt Linguist opens the file), and run it again.
"""

import subprocess
import sysconfig
from pathlib import Path

ROOT = Path(__file__).parents[1]
TRANSLATIONS = ROOT / "resources" / "dsh_resources" / "translations"


def qt_tool(name: str, *arguments: object) -> None:
    tool = Path(sysconfig.get_path("scripts")) / f"pyside6-{name}"
    subprocess.run([tool, "-silent", *map(str, arguments)], check=True)


def main() -> None:
    sources = sorted(path for folder in ("app", "engine") for path in (ROOT / folder).rglob("*.py"))
    options = ["-tr-function-alias", "QT_TR_NOOP+=say", "-locations", "none", "-no-obsolete", "-sort-messages"]
    for catalogue in TRANSLATIONS.glob("*.ts"):
        qt_tool("lupdate", *options, *sources, "-ts", catalogue)
        qt_tool("lrelease", "-nounfinished", catalogue)


if __name__ == "__main__":
    main()
