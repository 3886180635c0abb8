import pytest

from dsh_engine.live import project_files
from dsh_engine.live.outline import outline
from tests.support.indexing import command_json, run_command


def make(root, *names):
    for name in names:
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).touch()
    return root


def test_folders_are_nested_and_the_deepest_are_only_counted(tmp_path):
    shop = make(tmp_path / "shop", "a.txt", "README.md", "src/cart.py", "src/tax/eu.py", "src/tax/us.py", "src/tax/x/y")
    assert outline(shop, 1200, 2) == "shop/ README.md, a.txt\n src/ cart.py\n  tax/ +2 .py, +1 folder"


def test_ignored_files_are_left_out_as_git_would(tmp_path):
    names = ["keep.log", "drop.log", "build/out", "node_modules/x/y.js", "private.txt", "lib/build", "lib/drop.log"]
    repository = make(tmp_path / "repo", ".git/info/exclude", *names, "lib/gen.c", "lib/own.c", "scratch/note.txt")
    (repository / ".git/info/exclude").write_text("private.txt\n")
    (repository / ".gitignore").write_bytes(
        b"\xef\xbb\xbf*.log\r\n!keep.log\r\n\r\nbuild/\r\n!\r\n/lib/gen.c\r\nscratch\r\n"
    )
    (repository / "lib/.gitignore").write_text("!drop.log\n")
    assert outline(repository, 1200, 3) == "repo/ keep.log, .gitignore\n lib/ build, drop.log, own.c, .gitignore"
    assert outline(repository / "lib", 1200, 3) == "lib/ build, drop.log, own.c, .gitignore"
    assert outline(repository / "scratch", 1200, 3) == "scratch/ note.txt"


def test_it_fits_any_size_and_uses_the_room(tmp_path):
    make(tmp_path, *(f"part{a}/unit{b}/module_{c}.py" for a in range(8) for b in range(6) for c in range(5)))
    for size in (1, 10, 50, 200, 600, 1200, 3000):
        text = outline(tmp_path, size, 3)
        assert size * 0.8 - 40 < len(text) <= size
    assert all(f"part{a}/" in outline(tmp_path, 300, 3) for a in range(8))


def test_links_are_not_followed_and_names_cannot_break_a_line(tmp_path):
    project = make(tmp_path / "project", "订单.md")
    make(tmp_path / "outside", "secret.txt")
    try:
        (project / "link").symlink_to(tmp_path / "outside")
        (project / "two\nlines\x1b").touch()
    except OSError:
        pytest.skip("POSIX only: this file system has no links or no such names")
    assert outline(project, 1200, 3) == "project/ link, two lines␛, 订单.md"


def test_a_huge_folder_is_read_only_in_part(tmp_path, monkeypatch):
    monkeypatch.setattr(project_files, "MOST_ENTRIES", 3)
    assert outline(make(tmp_path / "all", *(f"big/{n}.png" for n in range(9))), 100, 1) == "all/\n big/ +3 .png, ..."


def test_the_command_takes_settings_and_refuses_a_file(tmp_path):
    shop = make(tmp_path / "shop", "src/cart.py")
    assert command_json("outline", shop, "--set", "squeeze.archMaxDepth=1") == {"text": "shop/\n src/ +1 .py"}
    refused = run_command("outline", shop / "src/cart.py")
    assert (refused.exit_code, "cart.py is not a folder" in refused.output) == (1, True)
