"""The cache and the queues that visitors share."""

import gc
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from segmentation import GraphCut
from segmentation.progress import listening
from segmentation.ui.state.cache import shared
from segmentation.ui.state.queues import HEAVY_JOBS, Queue
from segmentation.ui.state.results import shared_result
from segmentation.ui.state.visitors import new_secret, workspace_of
from tests.ui.actions import act


def test_visitors_share_a_samples_result_until_one_of_them_draws():
    first, second = (workspace_of(new_secret()).on_sample("noise") for _ in range(2))
    untouched = shared_result(first.scene, GraphCut())
    assert shared_result(second.scene, GraphCut()) is untouched
    act(second, "foreground", (0.1, 0.9))
    own = weakref.ref(shared_result(second.scene, GraphCut()))
    assert own().mask[144, 24] and not shared_result(first.scene, GraphCut()).mask[144, 24]
    act(second, "foreground", (0.2, 0.9))
    shared_result(second.scene, GraphCut())
    gc.collect()
    assert own() is None


def test_one_changed_value_in_a_large_array_is_noticed():
    total, values = shared(np.sum), np.zeros((1000, 1000))
    assert total(values) == 0
    values[617, 31] = 1
    assert total(values) == 1


def test_a_result_is_computed_once_and_a_failure_is_not_passed_on():
    calls, all_asked = [], threading.Barrier(8)

    @shared
    def compute():
        calls.append(1)
        threading.Event().wait(0.05)
        if len(calls) == 1:
            raise KeyError("The first visitor has moved on.")
        return object()

    def ask():
        all_asked.wait()
        return compute()

    with ThreadPoolExecutor(8) as pool:
        futures = [pool.submit(ask) for _ in range(8)]
    results = [each.result() for each in futures if not each.exception()]
    assert (len(calls), len(results), len(set(results))) == (2, 7, 1)


def test_heavy_jobs_do_not_wait_for_a_result_that_is_waiting_for_their_turn():
    all_inside, has_started = threading.Barrier(HEAVY_JOBS.at_once + 1), threading.Event()

    @shared
    def compute():
        has_started.set()
        with HEAVY_JOBS.turn():
            return 7

    def download():
        with HEAVY_JOBS.turn():
            all_inside.wait()
            assert has_started.wait(30)
            return compute()

    pool = ThreadPoolExecutor(all_inside.parties)
    jobs = [pool.submit(download) for _ in range(HEAVY_JOBS.at_once)]
    all_inside.wait()
    assert {job.result(30) for job in (pool.submit(compute), *jobs)} == {7}


def test_a_queue_bounds_the_jobs_and_tells_those_who_wait():
    queue, running, seen, told = Queue(2), [], [], threading.Event()

    def job(number):
        with listening(lambda activity, _: "queue" in activity and told.set()), queue.turn():
            running.append(number)
            with queue.turn():
                assert told.wait(30)
                seen.append(len(running))
            running.remove(number)

    with ThreadPoolExecutor(10) as pool:
        list(pool.map(job, range(10)))
    assert (max(seen), len(seen), len(queue)) == (2, 10, 0)


def test_leaving_a_queue_frees_the_place_and_a_long_turn_holds_nobody_up():
    def cancel(*_):
        raise KeyError

    def enter(queue, listener):
        with listening(listener), queue.turn():
            return len(queue)

    with ThreadPoolExecutor(1) as pool:
        with (strict := Queue(1)).turn(), pytest.raises(KeyError):
            pool.submit(enter, strict, cancel).result()
        assert len(strict) == 0
        with (lenient := Queue(1, turn_seconds=0.05)).turn():
            assert pool.submit(enter, lenient, lambda *_: None).result(30) == 1
