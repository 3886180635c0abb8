import threading

import pytest
from PySide6.QtCore import QObject

from dsh_inspector.gui.work import scheduler
from dsh_inspector.gui.work.background import Lane, all_lanes_idle, stop_all_lanes


@pytest.fixture
def lane(qapp):
    owner = QObject()
    yield lambda **options: Lane(owner, **options)
    stop_all_lanes()


def endless(started):
    def job(ticket):
        while True:
            ticket.check()
            started.set()

    return job


@pytest.mark.parametrize(("finish_running", "delivered"), [(False, ["last"]), (True, ["first", "last"])])
def test_the_newest_request_wins(lane, qtbot, finish_running, delivered):
    one, started, go_on, results = lane(finish_running=finish_running), threading.Event(), threading.Event(), []
    one.submit(lambda _: started.set() or (go_on.wait() and "first"), results.append)
    started.wait()
    one.submit(lambda _: "skipped", results.append)
    one.submit(lambda _: "last", results.append)
    go_on.set()
    qtbot.waitUntil(all_lanes_idle)
    assert results == delivered


def test_long_jobs_take_turns_without_waiting_for_a_timeout(lane, qtbot, monkeypatch):
    monkeypatch.setattr(scheduler, "_LONGEST_WAIT_SECONDS", 600)
    running = [threading.Event() for _ in range(3)]
    for event in running:
        lane().submit(endless(event))
    for _ in range(5):
        for event in running:
            event.clear()
        assert all(event.wait(30) for event in running)
    stop_all_lanes()
    assert all_lanes_idle()


def test_a_job_goes_on_after_an_urgent_one_and_an_error_reaches_its_handler(lane, qtbot, monkeypatch):
    monkeypatch.setattr(scheduler, "_LONGEST_WAIT_SECONDS", 600)
    release, order = threading.Event(), []
    lane(is_urgent=True).submit(lambda _: release.wait() and order.append("urgent"))
    lane().submit(lambda _: order.append("other") or 1 / 0, on_error=lambda error: order.append(type(error)))
    release.set()
    qtbot.waitUntil(all_lanes_idle)
    assert order == ["urgent", "other", ZeroDivisionError]
