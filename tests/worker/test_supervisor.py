import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import psutil
import pytest
from clearcopy import EngineError, LimitError
from clearcopy.runtime import limits
from clearcopy.worker import process, supervisor
from clearcopy.worker.supervisor import Pdf, Worker

from tests.factory.documents import healthy
from tests.worker import jobs


@pytest.fixture
def worker(monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
    monkeypatch.setattr(supervisor, "self_test", lambda: None)
    worker = Worker()
    yield worker
    worker.close()


@pytest.fixture
def pdf():
    return Pdf(healthy(["Harbour"]))


def test_a_page_that_hangs_mupdf_still_gives_its_text(worker, pdf, monkeypatch):
    monkeypatch.setattr(limits, "MUPDF_SECONDS", 0.5)
    assert worker.run(jobs.hang_in_mupdf, pdf) == "Harbour"


def test_a_page_that_hangs_both_engines_is_refused(worker, pdf, monkeypatch):
    monkeypatch.setattr(limits, "MUPDF_SECONDS", 0.5)
    monkeypatch.setattr(limits, "PDFIUM_SECONDS", 0.5)
    with pytest.raises(LimitError, match="Page 1 takes more time"):
        worker.run(jobs.hang_in_both, pdf)


def test_a_job_survives_one_crash(worker, pdf, tmp_path):
    assert worker.run(jobs.crash_once, pdf, tmp_path / "flag") == "survived"


@pytest.mark.parametrize(("crashes", "still_mupdf"), [(1, True), (2, False)])
def test_only_a_second_crash_is_blamed_on_the_page(worker, pdf, tmp_path, crashes, still_mupdf):
    assert worker.run(jobs.crash_in_mupdf, pdf, crashes, tmp_path / "tally") is still_mupdf


def test_a_job_that_always_crashes_is_refused_and_the_next_one_runs(worker, pdf):
    with pytest.raises(EngineError, match="crashed"):
        worker.run(jobs.crash, pdf)
    assert worker.run(jobs.print_junk, pdf) == "clean"


def test_a_deadlocked_worker_is_ended(worker, monkeypatch):
    monkeypatch.setattr(process, "STALLED", 1)
    with pytest.raises(EngineError, match="stopped answering"):
        worker.call(time.sleep, 1000)


def test_a_worker_that_outgrows_its_memory_is_ended(worker, pdf, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WORKER_MEMORY", 300 * 2**20)
    with pytest.raises(EngineError, match="memory"):
        worker.run(jobs.hog_memory, pdf)


def test_a_new_worker_is_taught_what_the_killed_one_knew(worker, pdf):
    worker.teach(jobs.learn, pdf, "fact")
    psutil.Process(worker.run(jobs.process_id, pdf)).kill()
    assert worker.run(jobs.recall, pdf) == "fact"


def test_background_work_gives_way_and_then_finishes(worker, pdf, tmp_path):
    with ThreadPoolExecutor() as pool:
        background = pool.submit(worker.run_in_background, jobs.wait_to_learn, pdf, tmp_path / "started")
        while not (tmp_path / "started").exists() and not background.done():
            time.sleep(0.01)
        worker.run(jobs.learn, pdf, "the copy came first")
        assert background.result() == "the copy came first"


def test_an_unexpected_error_quotes_nothing_of_the_document(worker, pdf):
    with pytest.raises(EngineError, match=r"ValueError at jobs\.py") as caught:
        worker.run(jobs.leak_in_an_error, pdf)
    assert "words of the document" not in str(caught.value)


def test_the_full_traceback_can_be_asked_for(worker, pdf, monkeypatch):
    monkeypatch.setenv("CLEARCOPY_TRACEBACK", "1")
    with pytest.raises(EngineError, match=r"(?s)Traceback.*leak_in_an_error.*words of the document"):
        worker.run(jobs.leak_in_an_error, pdf)


def test_closing_ends_the_process(worker, pdf):
    process_id = worker.run(jobs.process_id, pdf)
    worker.close()
    assert not psutil.pid_exists(process_id)
