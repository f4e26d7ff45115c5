import threading
import time
from types import SimpleNamespace

import pytest

from agreeviz import jobs
from agreeviz.errors import InputError
from agreeviz.jobs import Job, in_turn
from agreeviz.ui.state import users


def endless(progress):
    while True:
        progress(0.5)


def ended(job):
    job.wait(30)
    return job.state


def test_no_job_and_no_page_waits_for_a_whole_other_job():
    first = Job(endless, 60)
    second = Job(lambda progress: [progress(0.1), "result"][1], 60)
    assert (ended(second), second.result) == ("done", "result")
    with in_turn(), in_turn():
        assert first.active
    first.cancel()
    assert ended(first) == "cancelled"


def test_jobs_alternate_and_never_work_at_once():
    log, both = [], threading.Event()

    def work(name, progress):
        for _ in range(20):
            progress(0)
            log.append(name)
            time.sleep(0.001)
            log.append(name)
        both.set()

    with in_turn():
        pair = [Job(lambda progress, name=name: work(name, progress), 60) for name in "ab"]
        time.sleep(0.2)
    assert list(map(ended, pair)) == ["done", "done"]
    assert log[::2] == log[1::2] and "abab" in "".join(log[::2])


def test_work_past_its_time_is_stopped():
    job = Job(endless, 0.05)
    assert ended(job) == "failed" and "which is the limit" in job.error
    with pytest.raises(InputError, match="which is the limit"), in_turn(0) as check:
        time.sleep(0.02)
        check()


def test_a_visitors_job_ends_when_they_leave_and_the_owners_goes_on(monkeypatch):
    connected = {"tab"}
    monkeypatch.setattr(users, "is_connected", connected.__contains__)
    monkeypatch.setattr(users, "_SECONDS_TO_RELOAD", 0.2)
    visitor, owner = users.new_visitor(), users.owner.__wrapped__()
    visitor.note_session("tab")
    theirs, own = visitor.start(endless), owner.start(endless)
    theirs.wait(0.5)
    assert theirs.active
    connected.clear()
    assert ended(theirs) == "cancelled" and own.active
    own.cancel()


def test_heavy_work_rests_while_a_slider_moves_and_the_rest_is_not_counted(monkeypatch):
    now, rests = [100.0], []

    def sleep(seconds):
        rests.append(seconds)
        now[0] += seconds

    monkeypatch.setattr(jobs, "time", SimpleNamespace(monotonic=lambda: now[0], sleep=sleep))
    monkeypatch.setattr(jobs._Clock, "slider_moved", 0)
    with in_turn(0.25) as check:
        now[0] += 0.1
        check()
        assert not rests
        jobs.note_slider()
        now[0] += 0.1
        check()
        assert rests == [pytest.approx(0.4)]
        check()
        now[0] += 0.1
        with pytest.raises(InputError, match="which is the limit"):
            check()
