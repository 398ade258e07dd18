"""The connection for asyncio."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncGenerator, Callable, Coroutine
from contextlib import asynccontextmanager, nullcontext, suppress
from typing import Any

import httpx

from ._errors import Problem
from ._http import POOL, REQUEST_TIMEOUT, BlockingConnection, Connection, Request, complete

# The pool looks through all of its connections for each request, so a burst is faster in a queue.
MAX_IN_FLIGHT = 4


class _Pool:
    def __init__(self, transport: httpx.AsyncHTTPTransport) -> None:
        self.transport = transport
        self.lifetime = self._lifetime()
        self.answers = 0
        # By route, so that outcomes do not wait behind a burst of calls.
        self._slots = defaultdict[str, asyncio.Semaphore](lambda: asyncio.Semaphore(MAX_IN_FLIGHT))

    @asynccontextmanager
    async def slot(self, route: str, timeout: float) -> AsyncGenerator[None]:
        """Waits for as long as the ledger goes on answering the requests ahead."""
        while True:
            answers = self.answers
            try:
                async with asyncio.timeout(timeout):
                    await self._slots[route].acquire()
                break
            except TimeoutError:
                if self.answers == answers:
                    raise
        try:
            yield
        finally:
            self._slots[route].release()

    async def _lifetime(self) -> AsyncGenerator[None]:
        """An event loop closes its unfinished generators as it ends, and so this closes the sockets."""
        try:
            yield
        finally:
            await self.transport.aclose()


class AsyncConnection:
    """A socket belongs to one event loop, so each loop that uses the client has a pool of its own."""

    def __init__(self, blocking: BlockingConnection) -> None:
        self._blocking = blocking
        self._endpoint = blocking.endpoint
        self._pools: dict[asyncio.AbstractEventLoop, _Pool] = {}

    async def _pool(self) -> _Pool:
        loop = asyncio.get_running_loop()
        if loop not in self._pools:
            for ended in [other for other in list(self._pools) if other.is_closed()]:
                self._pools.pop(ended, None)
            self._pools[loop] = _Pool(httpx.AsyncHTTPTransport(verify=self._endpoint.tls, limits=POOL))
            await anext(self._pools[loop].lifetime)
        return self._pools[loop]

    async def send(self, request: Request, timeout: float) -> Any:
        pool = await self._pool()
        encoded = self._endpoint.encode(request, timeout)
        is_slow = request.waits or request.timeout > REQUEST_TIMEOUT
        try:
            async with nullcontext() if is_slow else pool.slot(request.path, timeout), asyncio.timeout(timeout):
                response = await pool.transport.handle_async_request(encoded)
                try:
                    content = await response.aread()
                finally:
                    await response.aclose()
        except (httpx.RequestError, TimeoutError) as error:
            raise self._endpoint.unreachable(error) from error
        pool.answers += 1
        return self._endpoint.decode(response.status_code, content)

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)

    def on_cancel(self, error: BaseException, request: Callable[[Connection], Coroutine[Any, Any, Any]]) -> None:
        def last() -> None:
            # If this fails too, the ledger calls the outcome unknown in time.
            with suppress(Problem):
                complete(request(self._blocking))

        if isinstance(error, asyncio.CancelledError):
            # A loop that is ending cancels its tasks, but waits for its threads.
            asyncio.get_running_loop().run_in_executor(None, last)

    async def close(self) -> None:
        if pool := self._pools.pop(asyncio.get_running_loop(), None):
            await pool.lifetime.aclose()
