"""A task that is opened from the user's own words."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, Self
from uuid import uuid4

from ._errors import Problem, invalid
from ._executor import Executor
from ._http import Request, complete
from ._options import using
from ._permission import Executors


class Task:
    """The calls of its `with` block are made in it, as its subject. It is closed when the block ends."""

    def __init__(self, issuer: Executors, id: str, subject: str) -> None:
        self.id = id
        self.subject = subject
        self._issuer = issuer
        self._close = Request("POST", "/v1/tasks/{id}/close", id=id)
        self._block = ExitStack()

    def close(self) -> None:
        """Its calls are refused from now on."""
        complete(self._issuer._blocking.perform(self._close))

    async def aclose(self) -> None:
        await self._issuer._async.perform(self._close)

    def __enter__(self) -> Self:
        self._block.enter_context(using(task=self.id, subject=self.subject))
        return self

    def __exit__(self, *_: object) -> None:
        with self._leaving():
            self.close()

    async def __aenter__(self) -> Self:
        return self.__enter__()

    async def __aexit__(self, *_: object) -> None:
        with self._leaving():
            await self.aclose()

    @contextmanager
    def _leaving(self) -> Iterator[None]:
        """The block's result or error matters more than closing a task that will also end by its `ttl`."""
        self._block.close()
        try:
            yield
        except Problem as problem:
            logging.getLogger("permit_ledger").warning("Task %s was not closed: %s", self.id, problem)


async def open_task(
    issuer: Executors, executor: Executor, request: str, subject: str | None, id: str | None, **fields: Any
) -> Task:
    subject = executor.with_options({}).get("subject") if subject is None else subject
    if subject is None:
        raise invalid("is required, here or in connect", "subject")
    if not isinstance(request, str):
        raise invalid("must be text: the user's own words", "request")
    task = Task(issuer, str(uuid4()) if id is None else id, subject)
    # Text that a browser cut to a length may end in half of a character.
    manifest = {"id": task.id, "actor": subject, "request": request.encode(errors="replace").decode(), **fields}
    try:
        await executor.perform(Request("POST", "/v1/cards", body=manifest))
    except Problem as problem:
        if problem.code == "forbidden":
            advice = f"{problem} Give connect an issuer_key, or set PERMIT_ISSUER_KEY."
            raise Problem(problem.code, advice, problem.path, problem.status) from None
        raise
    return task
