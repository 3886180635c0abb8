"""Collect the program's sentences into the .ts catalogues, and compile those to .qm.

Run it after changing a sentence, translate what is unfinished (Qt Linguist opens the file), and run it again.
"""

import re
import subprocess
import sysconfig
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[1]
TRANSLATIONS = ROOT / "resources" / "dsh_resources" / "translations"


def qt_tool(name: str, *arguments: object) -> None:
    tool = Path(sysconfig.get_path("scripts")) / f"pyside6-{name}"
    subprocess.run([tool, "-silent", *map(str, arguments)], check=True)


def report_sentences() -> str:
    """Those of the report's templates, as Python, which lupdate can read."""
    pages = (path.read_text("utf-8") for path in sorted((TRANSLATIONS.parent / "report").glob("*.html")))
    return "".join(f"say({literal})\n" for page in pages for literal in re.findall(r'\bsay\(("[^"]*")', page))


def main() -> None:
    sources = sorted(path for folder in ("app", "engine") for path in (ROOT / folder).rglob("*.py"))
    options = ["-tr-function-alias", "QT_TR_NOOP+=say", "-locations", "none", "-no-obsolete", "-sort-messages"]
    with tempfile.TemporaryDirectory() as folder:
        (report := Path(folder) / "report.py").write_text(report_sentences(), "utf-8")
        for catalogue in TRANSLATIONS.glob("*.ts"):
            qt_tool("lupdate", *options, *sources, report, "-ts", catalogue)
            qt_tool("lrelease", "-nounfinished", catalogue)


if __name__ == "__main__":
    main()
