"""The pool's end of one worker process."""

import asyncio
import pickle
import sys
from asyncio.subprocess import PIPE
from contextlib import suppress
from typing import Any, Self

from samedeal_protocol.errors import Rejected

from .jobs import HEADER, Job, Lane, frame

# -P keeps the working directory off the worker's import path.
COMMAND = (sys.executable, "-P", "-m", f"{__package__}.worker")


class WorkerDied(Exception):
    pass


class WorkerProcess:
    def __init__(self) -> None:
        self._replies: dict[Lane, asyncio.Future[Any]] = {}

    async def __aenter__(self) -> Self:
        # In a session of its own, the worker never gets the terminal's Ctrl-C.
        self._process = await asyncio.create_subprocess_exec(
            *COMMAND, stdin=PIPE, stdout=PIPE, start_new_session=True
        )
        assert self._process.stdin and self._process.stdout
        self._input, self._output = self._process.stdin, self._process.stdout
        return self

    async def __aexit__(self, *_: object) -> None:
        with suppress(ProcessLookupError):
            self._process.kill()
        self._input.close()
        await self._process.wait()

    @property
    def pid(self) -> int:
        return self._process.pid

    async def started(self) -> None:
        await self._read()

    async def listen(self) -> None:
        """Pass replies to `run` until the worker dies."""
        while True:
            lane, reply = await self._read()
            self._replies.pop(lane).set_result(reply)

    async def run(self, lane: Lane, job: Job, answer: asyncio.Future[Any]) -> None:
        """Settle `answer`, and return when the lane is free. Cancelling `answer` stops the job."""
        reply = self._replies[lane] = asyncio.get_running_loop().create_future()
        try:
            self._send(lane, job)
            await asyncio.wait((reply, answer), return_when=asyncio.FIRST_COMPLETED)
            if answer.cancelled():
                self._send(lane, None)
                await asyncio.wait((reply,))
            elif isinstance(reply.result(), Rejected):
                answer.set_exception(reply.result())
            else:
                answer.set_result(reply.result())
        finally:
            if not answer.done():
                answer.set_exception(WorkerDied())

    def _send(self, lane: Lane, job: Job | None) -> None:
        if not self._input.is_closing():
            self._input.write(frame(lane, job))

    async def _read(self) -> Any:
        try:
            (size,) = HEADER.unpack(await self._output.readexactly(HEADER.size))
            return pickle.loads(await self._output.readexactly(size))
        except asyncio.IncompleteReadError:
            raise WorkerDied(f"it exited with status {await self._process.wait()}") from None
