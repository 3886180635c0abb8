from itertools import pairwise

from hypothesis import given
from hypothesis import strategies as st

from dsh_engine.messages import say
from dsh_engine.text.rewrite import Edit, Rewrite, Stage, join_rewrites

WHY = say("test")
TEXT = st.text("ab\n", max_size=20)


def rewrite_of(data, text):
    cuts = sorted(data.draw(st.lists(st.integers(0, len(text)), max_size=8)))
    spans = zip(cuts[::2], cuts[1::2], strict=False)
    return Rewrite(text, tuple(Edit(a, b, data.draw(st.text("XY", max_size=4)), Stage.BUDGET, WHY) for a, b in spans))


@given(TEXT, st.data())
def test_composing_gives_the_later_text_from_the_first_original(text, data):
    first = rewrite_of(data, text)
    second = rewrite_of(data, first.text)
    both = first.then(second)
    assert (both.original, both.text) == (text, second.text)
    assert all(a.start <= a.end <= b.start for a, b in pairwise(both.edits))


@given(st.lists(TEXT, min_size=1, max_size=3), st.data())
def test_joined_rewrites_give_the_joined_texts(texts, data):
    rewrites = [rewrite_of(data, text) for text in texts]
    joined = join_rewrites(rewrites, "--")
    assert joined.text == "--".join(rewrite.text for rewrite in rewrites)
    assert all(joined.text[start:end] == edit.replacement for edit, start, end in joined.placed())


def test_a_cut_through_a_marker_stands_for_all_that_the_marker_hid():
    folded = Rewrite("keep HIDDEN tail", (Edit(5, 11, "⟦TS:00000000⟧", Stage.SEMANTIC, WHY, True, "00000000"),))
    cut = Rewrite(folded.text, (Edit(9, 20, "[cut]", Stage.BUDGET, WHY, True),))
    (edit,) = folded.then(cut).edits
    assert (edit.start, edit.end, edit.replacement, edit.marker) == (5, 13, "⟦TS:[cut]", None)
