import os
from contextlib import closing
from types import SimpleNamespace

from tourney.workers import WorkerPool, default_workers


def test_the_default_is_a_worker_for_each_core_that_may_be_used(monkeypatch):
    monkeypatch.setattr(os, "cpu_count", lambda: 128)
    monkeypatch.setattr(os, "sched_getaffinity", lambda process: {4, 5, 6}, raising=False)
    assert default_workers() == 3
    monkeypatch.delattr(os, "sched_getaffinity")
    assert default_workers() == 128


def test_windows_gets_no_more_workers_than_it_can_wait_for(monkeypatch):
    monkeypatch.setattr("tourney.workers.sys", SimpleNamespace(platform="win32"))
    with closing(WorkerPool(128)) as pool:
        assert pool.size == 61
