"""The packages that a profile lists and has installed."""

import json
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from dsh_engine.logs.content import field_of
from dsh_engine.messages import InspectorError, say
from dsh_engine.profiles.patching.layers import Layer, LayerKind
from dsh_engine.profiles.patching.patch_file import PatchFile, read_bytes

MANIFEST = "package.json"


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    patches: tuple[Path, ...]

    def layers(self) -> list[Layer]:
        return [Layer.of(LayerKind.BUNDLE, PatchFile.read(path), self.name) for path in self.patches]


def read_manifest(folder: Path) -> Any:
    """The folder's package.json, or None if it has none."""
    data = read_bytes(folder / MANIFEST)
    try:
        return None if data is None else json.loads(data)
    except (ValueError, RecursionError) as error:
        message = say("{file} is not valid JSON: {cause}.", file=str(folder / MANIFEST), cause=str(error))
        raise InspectorError(message) from error


def names_in(manifest: Any, *keys: str) -> list[str]:
    """The text, the list of texts or the mapping's keys that the manifest holds under the keys."""
    found = field_of(manifest, *keys)
    return [name for name in (found if isinstance(found, list | dict) else [found]) if isinstance(name, str)]


def find_package(profile_folder: Path, name: str) -> Package | None:
    """Look in the profile, then in each folder above it, as Node does."""
    for parent in (profile_folder, *profile_folder.parents):
        folder = parent / "node_modules" / name
        # The name may be any text from a patch file, which an error about the path would repeat.
        if os.path.isdir(folder) and (manifest := read_manifest(folder)) is not None:  # noqa: PTH112
            patches = tuple(folder / path for path in names_in(manifest, "dsh", "bundle", "patch"))
            return Package(name, "".join(names_in(manifest, "version")), patches)
    return None
