import json
import os

import pytest

from dsh_engine.losses import pins
from dsh_engine.losses.pins import Pin, add_pin, load_pins, pins_path, remove_pin
from dsh_engine.messages import InspectorError, UsageError


def store(data):
    pins_path().parent.mkdir(parents=True)
    pins_path().write_bytes(data)


def test_pins_are_kept_in_a_private_versioned_file():
    for pin in (Pin("保留\ud83d"), Pin("a+", True), Pin("a+", True), Pin("gone")):
        add_pin(pin)
    assert remove_pin(Pin("gone")) == load_pins() == (Pin("保留\ud83d"), Pin("a+", True))
    assert json.loads(pins_path().read_bytes())["version"] == 1
    assert os.name == "nt" or pins_path().stat().st_mode & 0o077 == 0


def test_the_first_format_opens_as_an_editor_saves_it():
    store(b'\xef\xbb\xbf{"version": 1,\r\n"pins": [{"text": "keep"}, {"text": "a+", "pattern": true}]}\r\n')
    assert load_pins() == (Pin("keep"), Pin("a+", True))


@pytest.mark.parametrize("data", [b"{", b'{"version": 2, "pins": 1}', b'{"version": 1, "pins": [{"text": ""}]}'])
def test_a_file_that_cannot_be_read_is_not_written_over(data):
    store(data)
    with pytest.raises(InspectorError, match=r"pins\.json"):
        add_pin(Pin("new"))
    assert pins_path().read_bytes() == data


@pytest.mark.parametrize("pin", [Pin(" "), Pin("(", True), Pin("a*", True), Pin("a" * 10_001)])
def test_a_useless_pin_is_refused(pin):
    with pytest.raises(UsageError):
        add_pin(pin)
    assert not pins_path().exists()


def test_an_endless_pattern_is_given_up(monkeypatch):
    monkeypatch.setattr(pins, "_SECONDS_FOR_A_PATTERN", 0.05)
    with pytest.raises(InspectorError, match="too long"):
        list(Pin("(a|aa)+$", True).spans("a" * 80 + "b"))
