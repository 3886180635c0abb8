import json

import pytest

from dsh_engine.messages import InspectorError, UsageError
from dsh_engine.text.counter_choices import CounterChoices
from tests.support.replaying import word_tokenizer
from tests.support.systems import not_under_wine


def test_choices_are_per_model_and_outlast_the_tokenizers_file(tmp_path):
    file, folder = word_tokenizer(tmp_path), tmp_path / "config"
    first, second = CounterChoices(folder), CounterChoices(folder)
    assert second.source_of("b") == "estimator"
    first.choose(["a"], str(file))
    second.choose(["b"], "four-characters")
    file.unlink()
    later = CounterChoices(folder)
    assert [later.for_model(model).count("12345 67890 😀") for model in "abc"] == [3, 4, 13]
    assert json.loads((folder / "counters.json").read_bytes())["format"] == 1


def test_a_choice_for_once_stores_nothing(tmp_path):
    choices = CounterChoices(tmp_path / "config")
    choices.choose(["a"], str(word_tokenizer(tmp_path).parent), store=False)
    assert choices.for_model("a").count("x y") == 2
    assert not (tmp_path / "config").exists()


@pytest.mark.parametrize("content", [b"{}", b"\xff\xfe", None])
def test_a_bad_tokenizer_is_named_and_changes_nothing(tmp_path, content):
    file, choices = tmp_path / "wrong.json", CounterChoices(tmp_path / "config")
    if content:
        file.write_bytes(content)
    with pytest.raises(InspectorError, match=r"wrong\.json"):
        choices.choose(["a"], str(file))
    assert choices.source_of("a") == "estimator"


def test_a_mistyped_counter_is_not_sent_to_the_hub():
    with pytest.raises(UsageError, match="estimater is not a counter"):
        CounterChoices().choose(["a"], "estimater")


@pytest.mark.parametrize("content", ["{", '{"format": 2}'])
def test_a_file_that_cannot_be_read_is_not_overwritten(tmp_path, content):
    (tmp_path / "counters.json").write_text(content)
    with pytest.raises(InspectorError, match=r"counters\.json"):
        CounterChoices(tmp_path).choose(["a"], "estimator")
    assert (tmp_path / "counters.json").read_text() == content


@not_under_wine("the tests have no network there")
def test_a_tokenizer_is_fetched_by_its_hub_name(tmp_path):
    try:
        CounterChoices(tmp_path).choose(["smol"], "HuggingFaceTB/SmolLM2-135M-Instruct")
    except InspectorError as error:
        if "Cannot fetch" not in str(error):
            raise
        pytest.skip(f"needs the Hugging Face hub: {error}")
    assert CounterChoices(tmp_path).for_model("smol").count("Hello world 2026") == 7
