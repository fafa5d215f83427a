"""A worker process: the main thread reads the pool's orders, and a thread serves each lane."""

import os
import pickle
import sys
import threading
import traceback
from contextlib import nullcontext, suppress
from queue import SimpleQueue

from samedeal_protocol.errors import Rejected

from .budget import Budget
from .jobs import HEADER, LANES, Job, Lane, frame

NICENESS = 10
RESTARTED = "--restarted"


class Worker:
    def __init__(self) -> None:
        self._jobs: dict[Lane, SimpleQueue[Job]] = {lane: SimpleQueue() for lane in LANES}
        self._cancelled: dict[Lane, bool] = dict.fromkeys(LANES, False)
        self._dealing = threading.Lock()
        self._writing = threading.Lock()

    def take_orders(self) -> None:
        """Return when the pipe closes, as it does however the parent dies."""
        while header := sys.stdin.buffer.read(HEADER.size):
            lane, job = pickle.loads(sys.stdin.buffer.read(*HEADER.unpack(header)))
            self._cancelled[lane] = job is None
            if job is not None:
                self._jobs[lane].put(job)

    def start(self) -> None:
        # This import compiles or loads the kernels, while `take_orders` watches the parent.
        from .analysis import answer
        from .jit import just_cached

        if just_cached() and RESTARTED not in sys.argv:
            # The compiler never gives back its 90 MiB. No order is lost: none comes before ready.
            os.execv(sys.executable, [*sys.orig_argv, RESTARTED])

        def serve(lane: Lane) -> None:
            while True:
                job = self._jobs[lane].get()
                with self._dealing if lane == "dealing" else nullcontext():
                    try:
                        reply: object = answer(job, self._budget(lane, job))
                    except Rejected as error:
                        reply = error
                self._send(lane, reply)

        for lane in LANES:
            threading.Thread(target=serve, args=(lane,)).start()
        self._send(None, None)

    def _budget(self, lane: Lane, job: Job) -> Budget:
        def wanted() -> bool:
            with self._dealing if lane == "analysis" else nullcontext():
                return not self._cancelled[lane]

        return Budget(job.budget_ms, wanted)

    def _send(self, lane: Lane | None, reply: object) -> None:
        with self._writing, suppress(BrokenPipeError):
            sys.stdout.buffer.write(frame(lane, reply))
            sys.stdout.buffer.flush()


def _crash(failure: threading.ExceptHookArgs) -> None:
    """A lane without its thread would hang its jobs, whereas a dead worker is replaced."""
    traceback.print_exception(failure.exc_value)
    os._exit(1)


def main() -> None:
    if RESTARTED not in sys.argv:
        os.nice(NICENESS)
    # numpy would otherwise start a thread for each core, for algebra that is never done here.
    os.environ["OPENBLAS_NUM_THREADS"] = "1"
    threading.excepthook = _crash
    worker = Worker()
    threading.Thread(target=worker.start).start()
    try:
        worker.take_orders()
    finally:
        os._exit(0)


if __name__ == "__main__":
    main()
