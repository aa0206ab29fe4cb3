"""prepare uses all cores, lets other threads query, can be cancelled, and works after a fork."""

import contextlib
import multiprocessing
import os
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest

import wayfare
from wayfare import Grid

SECONDS = 60


def random_grid(side):
    costs = np.random.default_rng(1).integers(1, 10, (side, side), np.uint8)
    costs[:2, :2] = 1
    return Grid.from_costs(costs)


def busy_threads():
    """The threads of this process that have used at least five clock ticks of CPU time."""
    busy = set()
    for task in Path("/proc/self/task").iterdir():
        # A thread can end while this reads.
        with contextlib.suppress(OSError):
            user_ticks = (task / "stat").read_text().rpartition(")")[2].split()[11]
            if int(user_ticks) >= 5:
                busy.add(task.name)
    return busy


@contextlib.contextmanager
def preparing(grid, threads):
    """Starts a long prepare, and waits until this many threads work on it. Leaving the block cancels it."""
    cancel, before, deadline = threading.Event(), busy_threads(), time.monotonic() + SECONDS
    with ThreadPoolExecutor(1) as pool:
        job = pool.submit(grid.prepare, cancel=cancel, max_index_memory="4GB")
        try:
            while len(busy_threads() - before) < threads:
                assert not job.done() and time.monotonic() < deadline
                time.sleep(0.01)
            yield job
        finally:
            cancel.set()


def test_prepare_works_on_more_than_one_core():
    with preparing(random_grid(500), min(2, len(os.sched_getaffinity(0)))) as job:
        assert job.running()


def test_queries_are_answered_while_a_map_is_prepared():
    grid = random_grid(500)
    with preparing(grid, 1) as job:
        assert grid.path((0, 0), (1, 0)).cost == 1
        assert job.running()


def test_another_thread_can_cancel_prepare():
    grid = random_grid(500)
    with preparing(grid, 1) as job:
        pass
    assert job.exception().reason == "cancelled"
    assert "indexes" not in grid.info()
    grid.set([(1, 0)], 2)
    assert grid.path((0, 0), (1, 0)).cost == 2


def test_an_event_cancels_only_if_it_is_set():
    grid, cancel = random_grid(8), threading.Event()
    cancel.set()
    with pytest.raises(wayfare.Error, match="cancelled"):
        grid.prepare(cancel=cancel)
    cancel.clear()
    grid.prepare(cancel=cancel)
    assert grid.info()["indexes"] != []


def test_index_effort_limits_the_work():
    grid = random_grid(8)
    for effort, count in [(1e-9, 1), (2, 2)]:
        grid.prepare(index_effort=effort)
        assert len(grid.info()["indexes"]) == count


def test_prepare_works_in_a_forked_child():
    def in_child():
        grid.set([(1, 0)], 2)
        grid.prepare(moves="4")
        assert len(grid.info()["indexes"]) == 4
        assert [answer.cost for answer in grid.paths([[(0, 0), (1, 0)]] * 2)] == [2, 2]

    grid = random_grid(16)
    grid.prepare()
    grid.paths([[(0, 0), (1, 0)]] * 2)
    child = multiprocessing.get_context("fork").Process(target=in_child)
    child.start()
    child.join(SECONDS)
    child.kill()
    assert child.exitcode == 0
