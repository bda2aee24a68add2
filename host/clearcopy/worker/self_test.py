"""Tells a fault of the installation from one of the PDF. The installers run this module."""

import sys

from clearcopy.errors import InstallationError
from clearcopy.messages.translation import say
from clearcopy.pipeline.jobs.self_test import try_the_sample
from clearcopy.runtime.installation import damaged
from clearcopy.worker.messages import Task
from clearcopy.worker.process import WorkerLostError, WorkerProcess


def self_test() -> None:
    """Fixes a copy from the sample and reads its scan, in a new process."""
    process = WorkerProcess()
    try:
        process.send(Task(1, try_the_sample, (), {}))
        error = process.result().error
    except WorkerLostError as loss:
        raise damaged(say("the PDF engine {what} on its own sample", what=loss)) from None
    finally:
        process.kill()
    if isinstance(error, InstallationError):
        raise error
    if error:
        raise damaged(say("its own sample can't be read")) from error


if __name__ == "__main__":
    try:
        self_test()
    except InstallationError as fault:
        sys.exit(str(fault))
