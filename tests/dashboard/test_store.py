import threading
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from dashboard.store import Key, Store


def test_visitors_who_ask_at_once_share_one_computation():
    store, calls, everyone = Store(), [], threading.Barrier(8)

    def ask(_):
        everyone.wait()
        return store.get(Key(("same",)), lambda: calls.append(1) or np.linalg.svd(np.ones((200, 200))))

    with ThreadPoolExecutor(8) as pool:
        results = list(pool.map(ask, range(8)))
    assert len(calls) == 1
    assert all(result is results[0] for result in results)


def test_a_slow_result_holds_up_no_other():
    store, started, release = Store(), threading.Event(), threading.Event()
    with ThreadPoolExecutor(1) as pool:
        slow = pool.submit(store.get, Key(("slow",)), lambda: started.set() or release.wait())
        started.wait()
        assert store.get(Key(("quick",)), lambda: 7) == 7
        assert not slow.done()
        release.set()


def test_the_least_recently_used_results_go_when_the_budget_is_spent():
    store = Store(budget=10 * 8000)
    for number in range(20):
        store.get(Key((number,)), lambda: np.zeros(1000))
        store.peek(Key((0,)))
    assert [number for number in range(20) if store.peek(Key((number,))) is not None] == [0, *range(11, 20)]


def test_a_failure_is_not_kept():
    store = Store()
    with pytest.raises(ZeroDivisionError):
        store.get(Key(()), lambda: 1 / 0)
    assert store.get(Key(()), lambda: 1) == 1
