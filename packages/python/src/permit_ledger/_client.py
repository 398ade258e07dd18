from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any, Self, TypeVar, Unpack, cast

from ._errors import Problem, invalid
from ._executor import Executor
from ._function import GuardedFunction
from ._guard import Description, Guard, Resource
from ._http import BlockingConnection, Endpoint, Request, complete
from ._operations import AsyncOperations, Operations
from ._options import Options, checked, seconds
from ._permission import Arguments, Usage

if TYPE_CHECKING:
    from ._http_async import AsyncConnection

Function = TypeVar("Function", bound=Callable[..., Any])


class AsyncPermit(AsyncOperations):
    """The operations of the API, to be awaited."""

    def __init__(self, executor: Executor, connection: AsyncConnection) -> None:
        self._executor = executor.over(connection)
        self._connection = connection

    async def _perform(self, request: Request) -> Any:
        return await self._executor.perform(request)

    async def close(self) -> None:
        """Closes this event loop's connections. They also close when `asyncio.run` ends."""
        await self._connection.close()


class Permit(Operations):
    """A client of one server. Threads and event loops may share it."""

    def __init__(self, endpoint: Endpoint, defaults: dict[str, Any], deadline: float) -> None:
        self._connection = BlockingConnection(endpoint)
        self._blocking = Executor(self._connection, defaults, deadline)

    @cached_property
    def aio(self) -> AsyncPermit:
        # Imported here, so that a program without an event loop does not load asyncio.
        from ._http_async import AsyncConnection

        return AsyncPermit(self._blocking, AsyncConnection(self._connection))

    @property
    def _async(self) -> Executor:
        return self.aio._executor

    def _perform(self, request: Request) -> Any:
        return complete(self._blocking.perform(request))

    def guard(
        self,
        tool: str,
        *,
        operation: str | None = None,
        resource: Resource | None = None,
        usage: Callable[[Arguments], Usage] | None = None,
        measure: Callable[[Any], Usage] | None = None,
        ignore: str | Sequence[str] = (),
        **options: Unpack[Options],
    ) -> Callable[[Function], Function]:
        """Decorates a function so that it runs only on an `allow`, on the arguments that were judged, and is reported.

        `tool` is a catalog tool's name. Any other tool is described by `operation` and `resource`: see `Description`.
        """
        if not isinstance(tool, str):
            raise TypeError('Give the tool a name, as in @permit.guard("fs.read").')
        description = Description(operation=operation, resource=resource, usage=usage, measure=measure, ignore=ignore)
        guard = Guard(self, tool, description, checked(options))

        def decorate(function: Function) -> Function:
            return cast(Function, GuardedFunction(guard, function).wrapper())

        return decorate

    def close(self) -> None:
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def connect(
    url: str | None = None,
    *,
    key: str | Callable[[], str] | None = None,
    tenant: str | None = None,
    deadline: str = "10s",
    **options: Unpack[Options],
) -> Permit:
    """A client of the server at `url` or `PERMIT_URL`. It sends nothing yet, unless `tenant` is to be checked.

    `key` is by default `PERMIT_KEY`, and may be a function that gives the present token. `deadline` is how long to
    keep trying a ledger that does not answer.
    """
    url = os.environ.get("PERMIT_URL") if url is None else url
    key = os.environ.get("PERMIT_KEY") if key is None else key
    if not url:
        raise invalid("The Python client needs a server. Start one with `permit serve`, and set PERMIT_URL.")
    if not key:
        raise Problem("unauthenticated", "A server needs a key. Set PERMIT_KEY; one is made with: permit keys create")
    permit = Permit(Endpoint(url, key), checked(options), seconds("deadline", deadline))
    # Someone who names a tenant must not act on another because the wrong key was at hand.
    if tenant is not None and (actual := permit.whoami()["tenant"]) != tenant:
        permit.close()
        raise Problem("forbidden", f"This key is for the tenant {actual}, not {tenant}.")
    return permit
