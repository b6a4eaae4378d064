"""Heavy work runs in other processes, so that it never holds up play and can be dropped half done."""

import multiprocessing
import os
import pickle
from collections.abc import Callable
from concurrent.futures import CancelledError, Future, wait
from threading import Lock, Thread, Timer
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from zerohp.errors import Error

T = TypeVar("T")

PATIENCE = 0.5  # seconds that one request waits, since a browser has few connections to spare
FORGOTTEN = 2.0  # seconds after which a job that nobody has asked about again is dropped
LONGEST = 60.0  # seconds for one job
REMEMBERED = 32  # answers


class Pending(Exception):
    """The answer is not ready. Ask again."""


class Worker:
    """One process, started when first needed, that takes jobs in turn."""

    def __init__(self) -> None:
        # Not forked: the server has threads, and an open campaign.
        context: Any = multiprocessing.get_context("spawn")
        self._pool = ProcessPool(max_workers=1, initializer=_end_with_the_server, context=context)
        self._jobs: dict[bytes, tuple[Future[Any], Timer]] = {}  # by call, the latest asked about last
        self._lock = Lock()

    def answer(self, function: Callable[..., T], *args: object) -> T:
        """What the function returns or raises, or else `Pending`. Asking again never starts it again."""
        job = self._job(function, args)
        if not wait([job], PATIENCE).done:
            raise Pending
        try:
            found: T = job.result()
        except CancelledError:
            raise Pending from None
        except TimeoutError:
            raise Error(f"This was stopped after {LONGEST:g} seconds. The command line has no such limit.") from None
        except ProcessExpired:
            raise Error("This was too much to work out, and it stopped half way.") from None
        return found

    def _job(self, function: Callable[..., object], args: tuple[object, ...]) -> Future[Any]:
        call = pickle.dumps((function, args))
        with self._lock:
            job, countdown = self._jobs.pop(call, (None, None))
            if countdown:
                countdown.cancel()
            if job is None or job.cancelled():
                job = self._pool.schedule(function, list(args), timeout=LONGEST)
            countdown = Timer(FORGOTTEN, job.cancel)
            countdown.daemon = True
            countdown.start()
            self._jobs[call] = job, countdown
            if len(self._jobs) > REMEMBERED:
                del self._jobs[next(iter(self._jobs))]
            return job

    def close(self) -> None:
        self._pool.stop()  # type: ignore[no-untyped-call]
        self._pool.join()


def _end_with_the_server() -> None:
    """Even if the server is killed in the middle of a job."""

    def watch() -> None:
        server = multiprocessing.parent_process()
        assert server
        server.join()
        os._exit(0)

    Thread(target=watch, daemon=True).start()
