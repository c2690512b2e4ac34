import multiprocessing
import os
import time
from functools import partial

import pytest

from litledger.diagnostics import LitledgerError
from litledger.workers import Workers, process_count


def die_in_a_worker(sign, _):
    if multiprocessing.parent_process():
        sign.touch()
        os._exit(1)
    while not sign.exists():  # Leaves a task to the worker.
        time.sleep(0.01)


def test_every_task_is_done_once():
    with Workers(3) as workers:
        assert sorted(workers.run(abs, range(-50, 0))) == list(range(1, 51))


def touch(file):
    file.touch()
    return os.getpid()


def test_the_others_work_while_this_process_does_what_comes_first(tmp_path):
    def wait_for_the_task():
        while not (tmp_path / "done").exists():
            time.sleep(0.01)

    with Workers(2) as workers:
        [process] = workers.run(touch, [tmp_path / "done"], first=wait_for_the_task)
    assert process != os.getpid()


def count_and_touch(notes, file):
    file.touch()
    return len(notes)


def test_the_others_get_the_job_as_it_was_before_this_process_began_on_it(tmp_path):
    notes, files = {}, [tmp_path / name for name in "abc"]

    def change_the_job_and_wait():
        notes["cached"] = True
        while not files[-1].exists():
            time.sleep(0.01)

    with Workers(2) as workers:
        assert list(workers.run(partial(count_and_touch, notes), files, first=change_the_job_and_wait)) == [0, 0, 0]


def test_a_worker_that_dies_fails_with_a_message(tmp_path):
    with Workers(2) as workers, pytest.raises(LitledgerError, match="worker process died"):
        list(workers.run(partial(die_in_a_worker, tmp_path / "sign"), [1, 2]))


def test_a_small_survey_gets_one_process_unless_told_otherwise(monkeypatch):
    monkeypatch.delenv("LITLEDGER_JOBS", raising=False)
    assert process_count(21) == 1
    monkeypatch.setenv("LITLEDGER_JOBS", "3")
    assert process_count(21) == 3
