from dsh_engine.messages import say
from dsh_engine.text.alignment import align_by_ends
from dsh_engine.text.rewrite import Edit, Rewrite, Stage
from dsh_engine.text.sheet import ROW_LENGTH, Sheet, line_starts, unchanged_stretches

TEXT = "".join(f"line {number:02}\n" for number in range(1, 31))
FOLD = Edit(16, 160, "[fold]\n", Stage.SEMANTIC, say("test"), removes=True)


def rows(sheet):
    return [(sheet.line_number(row), sheet.text[slice(*sheet.row_span(row))]) for row in range(sheet.row_count)]


def test_rows_keep_the_originals_line_numbers():
    assert rows(Sheet(Rewrite(TEXT, (FOLD,))))[1:4] == [(2, "line 02\n"), (None, "[fold]\n"), (21, "line 21\n")]


def test_an_open_fold_is_followed_by_its_text():
    sheet = Sheet(Rewrite(TEXT, (FOLD,)), {(16, 160)})
    assert sheet.text == TEXT[:16] + "[fold]\n" + TEXT[16:]
    assert rows(sheet)[3] == (3, "line 03\n")


def test_rows_line_up_through_the_original():
    original, folded = Sheet(Rewrite(TEXT)), Sheet(Rewrite(TEXT, (FOLD,)))
    assert [folded.row_of_original(original.original_at_row(row)) for row in (1, 2, 11, 20, 25)] == [1, 2, 2.5, 3, 8]


def test_a_long_line_becomes_several_rows_with_one_number():
    sheet = Sheet(Rewrite("😀" * (ROW_LENGTH * 2 + 9) + "\nend"))
    assert [(number, len(text)) for number, text in rows(sheet)] == [
        (1, ROW_LENGTH),
        (None, ROW_LENGTH),
        (None, 10),
        (2, 3),
    ]


def test_unchanged_stretches_leave_context_around_each_edit():
    assert unchanged_stretches(line_starts(TEXT), len(TEXT), [FOLD[:2]]) == [(22 * 8, len(TEXT), 9)]


def test_a_recorded_replacement_is_aligned_by_its_ends():
    (edit,) = align_by_ends("aa😀 middle aa", "aa😀 X aa", say("test")).edits
    assert edit[:3] == (4, 10, "X")
    assert align_by_ends("aaaa", "aa", say("test")).text == "aa"
