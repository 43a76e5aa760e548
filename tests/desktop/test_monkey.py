"""Thousands of random actions. ``MONKEY_SEEDS=10-40`` in the environment tries other seeds."""

import gc
import os
import threading

import pytest
from PySide6.QtCore import QThread
from shiboken6 import getAllValidWrappers

from tests.desktop import freshness
from tests.desktop.monkey import Monkey

FIRST, LAST = map(int, os.environ.get("MONKEY_SEEDS", "1-4").split("-"))


@pytest.fixture(autouse=True)
def studies_wait():
    """Here they start as they do for a player."""


def threads():
    """Python does not list the threads that Qt starts."""
    ours = {
        each for each in getAllValidWrappers() if isinstance(each, QThread) and each.isRunning()
    }
    return set(threading.enumerate()) | ours - {QThread.currentThread()}


@pytest.mark.parametrize("seed", range(FIRST, LAST + 1))
def test_random_use_leaves_no_error_stale_result_or_thread(qapp, qtbot, tmp_path, seed):
    import time

    t = time.process_time()
    m = time.thread_time()
    before, app = threads(), freshness.Hasty(qapp, qtbot)
    monkey = Monkey(app, seed, tmp_path / "files")
    with monkey.loose():
        app.start()
        try:
            for _ in range(2):
                monkey.play(260)
                monkey.tidy_up()
                freshness.check_everything(app)
            monkey.play(20)  # So that it closes with work in hand.
        finally:
            app.quit()
    print("STAT", time.process_time() - t, time.thread_time() - m, monkey.done, monkey.reached)
    assert threads() <= before
    assert gc.isenabled()
    assert all(monkey.reached[panel_id] >= 5 for panel_id in app.window.docks), monkey.reached
