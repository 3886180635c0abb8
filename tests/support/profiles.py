"""Scratch profiles, with stand-in bundles that insert the two plugins' rows."""

import json
import os
import sysconfig

from dsh_engine.profiles.shipped import SHIPPED_PROFILES
from tests.support.harness import dsh_command

TEMPLATE = b"# Your own entries go below.\n[]\n"
BUDGET_BUNDLE = """\
- insert:
    - id: result-budget
      name: dsh-result-budget
      config: {ratio: 0.15, minTokens: 384, fallbackTokens: 2000}
"""
SQUEEZER_BUNDLE = "- insert: [{id: tokensqueezer, name: some-squeezer}]\n"
BOTH = {"dsh-result-budget": BUDGET_BUNDLE, "some-squeezer": SQUEEZER_BUNDLE}


def make_profile(home, name="headless", patch=TEMPLATE, *, bundles=BOTH, unlisted=(), version="0.2.1"):
    """Returns the path of the profile's patch file, which is not created if `patch` is None."""
    folder = home / "profiles" / name
    folder.mkdir(parents=True, exist_ok=True)
    for package, text in bundles.items():
        installed = folder / "node_modules" / package
        installed.mkdir(parents=True, exist_ok=True)
        manifest = {"name": package, "version": version, "type": "module", "main": "index.js"}
        write(installed / "package.json", json.dumps(manifest | {"dsh": {"bundle": {"patch": "cordis.patch.yml"}}}))
        write(installed / "cordis.patch.yml", text)
        write(installed / "index.js", "export function apply() {}\n")
    listed = [*SHIPPED_PROFILES.get(name, ()), *(package for package in bundles if package not in unlisted)]
    manifest = {"name": f"dsh-profile-{name}", "dependencies": dict.fromkeys(bundles, "*")}
    write(folder / "package.json", json.dumps(manifest | {"dsh": {"profile": {"bundles": listed}}}))
    if patch is not None:
        write(folder / "cordis.patch.yml", patch)
    return folder / "cordis.patch.yml"


def write(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def put_dsh_on_path(monkeypatch):
    """The test is skipped without the real dsh."""
    dsh_command()
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
