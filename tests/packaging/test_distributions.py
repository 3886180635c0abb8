import shutil
import tarfile
import tomllib
import zipfile
from importlib.metadata import packages_distributions
from pathlib import Path

import grimp
import pytest
from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[2]
PACKAGES = [ROOT / "app/dsh_inspector", ROOT / "engine/dsh_engine", ROOT / "resources/dsh_resources"]


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    """The files of a wheel built from the sdist, as `uv build` does it."""
    folder = tmp_path_factory.mktemp("build")
    (sdist,) = SdistBuilder(str(ROOT)).build(directory=str(folder))
    with tarfile.open(sdist) as archive:
        archive.extractall(folder / "unpacked", filter="data")
    (source,) = (folder / "unpacked").iterdir()
    (built,) = WheelBuilder(str(source)).build(directory=str(folder), versions=["standard"])
    with zipfile.ZipFile(built) as archive:
        return {name: archive.read(name) for name in archive.namelist() if ".dist-info/" not in name}


def test_the_wheel_holds_every_module_and_resource_and_nothing_else(wheel):
    files = {
        file.relative_to(package.parent).as_posix(): file
        for package in PACKAGES
        for file in package.rglob("*")
        if file.is_file() and "__pycache__" not in file.parts and file.name != ".DS_Store"
    }
    assert wheel.keys() == files.keys()
    assert [name for name, file in files.items() if wheel[name] != file.read_bytes()] == []
    assert "dsh_resources/demo/profiles/headless/node_modules/dsh-result-budget/package.json" in wheel


def test_the_usual_ignore_rules_drop_no_resource(tmp_path):
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / ".gitignore").write_bytes(b"node_modules/\n*.qm\n")
    wanted = {"dsh_resources/demo/profiles/web/node_modules/a/package.json", "dsh_resources/translations/zh_CN.qm"}
    for name in wanted:
        (tmp_path / "resources" / name).parent.mkdir(parents=True)
        (tmp_path / "resources" / name).touch()
    packed = {Path(file.distribution_path).as_posix() for file in WheelBuilder(str(tmp_path)).recurse_included_files()}
    assert packed == wanted


def test_the_dependencies_are_exactly_what_the_code_imports():
    names = [package.name for package in PACKAGES]
    graph = grimp.build_graph(*names, include_external_packages=True, cache_dir=None)
    owners = packages_distributions()
    imported = {canonicalize_name(one) for name in graph.modules - {*names} for one in owners.get(name, ())}
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    assert imported == {canonicalize_name(Requirement(line).name) for line in project["dependencies"]}
