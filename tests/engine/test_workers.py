import time
from contextlib import closing
from functools import partial
from pathlib import Path

from dsh_engine.workers import spread


def test_helpers_pause_while_their_results_are_not_taken(tmp_path):
    files = [tmp_path / str(number) for number in range(20)]
    # Called in the helper, this gives `Path.touch`.
    make_work = partial(getattr, Path, "touch")
    with closing(spread(files, Path.touch, make_work, 1, lambda: None, most_ahead=3)) as results:
        done = [next(results)]
        deadline = time.monotonic() + 60
        while not files[3].exists() and time.monotonic() < deadline:
            time.sleep(0.01)
        time.sleep(0.2)
        assert sorted(tmp_path.iterdir()) == files[:4]
        done += results
    assert {file for file, _ in done} == set(tmp_path.iterdir()) == set(files)
