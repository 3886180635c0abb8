"""Reference data that is kept beside the checkout, not in it."""

import json
from pathlib import Path

import pytest
import zstandard

SHARED = Path(__file__).parents[3] / "shared"


def shared_path(relative):
    """A path under the reference data; the test is skipped without it."""
    path = SHARED / relative
    if not path.exists():
        pytest.skip(f"needs the reference data at ../shared/{relative}")
    return path


def read_jsonl(path):
    with zstandard.open(path) if path.suffix == ".zst" else path.open("rb") as file:
        return [json.loads(line) for line in file.read().split(b"\n") if line]
