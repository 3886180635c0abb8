"""Fixtures that open an index, and run a command."""

import json
from contextlib import ExitStack

import pytest
from click.testing import CliRunner

from dsh_engine.index.store import Index
from dsh_engine.logs.sources import LogSource
from dsh_inspector.cli.main import cli


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home" / "sessions").mkdir(parents=True)
    return tmp_path / "home"


@pytest.fixture
def open_index():
    """Gives a function from a path to its synced index."""
    with ExitStack() as stack:

        def opened(path, index_file=None):
            index = stack.enter_context(Index(LogSource.named(path), index_file))
            index.sync()
            return index

        yield opened


def load(index, part=""):
    return index.load(index.find(part))


def run_command(*arguments):
    return CliRunner().invoke(cli, [str(argument) for argument in arguments], catch_exceptions=False)


def command_json(*arguments):
    result = run_command(*arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)
