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
from ._task import Task, open_task

if TYPE_CHECKING:
    from ._http_async import AsyncConnection

Function = TypeVar("Function", bound=Callable[..., Any])


class AsyncPermit(AsyncOperations):
    """The operations of the API, to be awaited."""

    def __init__(self, permit: Permit, connection: AsyncConnection) -> None:
        self._permit = permit
        self._executor = permit._blocking.over(connection)
        self._connection = connection

    async def _perform(self, request: Request) -> Any:
        return await self._executor.perform(request)

    async def task(
        self,
        request: str,
        *,
        subject: str | None = None,
        purpose: str = "assist",
        ttl: str = "1h",
        id: str | None = None,
    ) -> Task:
        """As `Permit.task`."""
        issuer = self._permit._issuer
        return await open_task(issuer, issuer._async, request, subject, id, purpose=purpose, ttl=ttl)

    async def close(self) -> None:
        """Closes this event loop's connections. They also close when `asyncio.run` ends."""
        await self._connection.close()
        await self._permit._issuer.aio._connection.close()


class Permit(Operations):
    """A client of one server. Threads and event loops may share it."""

    def __init__(
        self, endpoint: Endpoint, defaults: dict[str, Any], deadline: float, issuer: Permit | None = None
    ) -> None:
        self._connection = BlockingConnection(endpoint)
        self._blocking = Executor(self._connection, defaults, deadline)
        self._issuer: Permit = issuer or self

    @cached_property
    def aio(self) -> AsyncPermit:
        # Imported here, so that a program without an event loop does not load asyncio.
        from ._http_async import AsyncConnection

        return AsyncPermit(self, AsyncConnection(self._connection))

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

    def task(
        self,
        request: str,
        *,
        subject: str | None = None,
        purpose: str = "assist",
        ttl: str = "1h",
        id: str | None = None,
    ) -> Task:
        """Opens a task that grants nothing. A card's `requested` scope then covers the targets that `request` names."""
        issuer = self._issuer
        return complete(open_task(issuer, issuer._blocking, request, subject, id, purpose=purpose, ttl=ttl))

    def close(self) -> None:
        self._connection.close()
        self._issuer._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def connect(
    url: str | None = None,
    *,
    key: str | Callable[[], str] | None = None,
    issuer_key: str | Callable[[], str] | None = None,
    tenant: str | None = None,
    deadline: str = "10s",
    **options: Unpack[Options],
) -> Permit:
    """A client of the server at `url` or `PERMIT_URL`. It sends nothing yet, unless `tenant` is to be checked.

    `key` is by default `PERMIT_KEY`, and may be a function that gives the present token. `issuer_key` opens and closes
    tasks, where `key` may not. `deadline` is how long to keep trying a ledger that does not answer.
    """
    url = os.environ.get("PERMIT_URL") if url is None else url
    if key is None:
        key, issuer_key = os.environ.get("PERMIT_KEY"), issuer_key or os.environ.get("PERMIT_ISSUER_KEY")
    if not url:
        raise invalid("The Python client needs a server. Start one with `permit serve`, and set PERMIT_URL.")
    if not key:
        raise Problem("unauthenticated", "A server needs a key. Set PERMIT_KEY; one is made with: permit keys create")
    settings = checked(options), seconds("deadline", deadline)
    issuer = Permit(Endpoint(url, issuer_key), *settings) if issuer_key else None
    permit = Permit(Endpoint(url, key), *settings, issuer)
    # Someone who names a tenant must not act on another because the wrong key was at hand.
    for client in () if tenant is None else {permit, permit._issuer}:
        if (actual := client.whoami()["tenant"]) != tenant:
            permit.close()
            raise Problem("forbidden", f"This key is for the tenant {actual}, not {tenant}.")
    return permit
