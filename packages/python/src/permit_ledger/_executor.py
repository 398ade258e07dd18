"""Asks the ledger on behalf of code that runs tools on this machine."""

from __future__ import annotations

import math
import random
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any
from uuid import uuid4

from ._errors import Problem
from ._http import MAX_WAIT, Connection, Request
from ._options import ambient, seconds
from ._resolve import Json, has_argument_rules, resolve_call, resolve_documents
from ._tracing import decision_span
from ._values import to_json

if TYPE_CHECKING:
    from .models import Answer

_PASSING = ("unavailable", "overloaded", "rate_limited")
_DOCUMENT_PATHS = ("/v1/cards", "/v1/catalog", "/v1/roles")
_LAST_REQUEST_TIMEOUT = 2.0


@dataclass(frozen=True, slots=True)
class Asked:
    answer: Answer
    call: Json
    """As it was judged, with real paths."""
    effect: str


def outcome_request(call: str, outcome: Json) -> Request:
    return Request("POST", "/v1/calls/{id}/outcome", id=call, body=outcome)


class Executor:
    def __init__(self, connection: Connection, defaults: Mapping[str, Any], deadline: float) -> None:
        self.connection = connection
        self._defaults = defaults
        self._deadline = deadline
        self._tools: dict[str, Json] | None = None

    def over(self, connection: Connection) -> Executor:
        return Executor(connection, self._defaults, self._deadline)

    def with_options(self, call: Mapping[str, Any]) -> Json:
        """The call with the options of `connect` and `using`, where it has none of its own. It may have a `wait`."""
        return {**self._defaults, **ambient.get({}), **call}

    async def _retrying(self, request: Request) -> Any:
        """Tries until the deadline. Only for requests that do no harm when they arrive twice."""
        end, pause = time.monotonic() + self._deadline, 0.025
        while True:
            try:
                # Half of the time is kept back, so that an answer that was lost can be asked for again.
                return await self.connection.send(request, max(min(self._deadline / 2, end - time.monotonic()), 0.001))
            except Problem as problem:
                if problem.code not in _PASSING or time.monotonic() + pause >= end:
                    raise
            await self.connection.sleep(pause * random.uniform(0.5, 1))
            pause = min(2 * pause, 1)

    async def _catalog(self, *, fresh: bool) -> dict[str, Json]:
        if fresh or self._tools is None:
            catalog = _having(await self._retrying(Request("GET", "/v1/catalog")), "tools")
            self._tools = {tool["name"]: tool for tool in catalog["tools"]}
        return self._tools

    async def _tool_of(self, call: Json, *, fresh: bool = False) -> Json | None:
        if "resource" in call:
            return None
        return (await self._catalog(fresh=fresh)).get(str(call.get("tool")).partition("@")[0])

    async def effect_of(self, call: Json) -> str:
        return _effect(call, await self._tool_of(call))

    async def _prepare(self, call: Json, *, fresh: bool) -> tuple[Json, str]:
        tool = await self._tool_of(call, fresh=fresh)
        # Paths are looked for where this definition has them. If it is out of date, the ledger refuses.
        definition = {} if "resource" in call else {"definition": tool["definition"] if tool else "none"}
        return definition | resolve_call(call, tool), _effect(call, tool)

    async def _decide(self, call: Json) -> Answer:
        """Every try has one id and one attempt, so a lost answer is recovered and costs nothing."""
        request = Request("POST", "/v1/calls", body={"id": str(uuid4()), "attempt": str(uuid4()), **call})

        async def give_back(connection: Connection) -> None:
            answer = await connection.send(request, _LAST_REQUEST_TIMEOUT)
            if answer["decision"] == "allow":
                await connection.send(outcome_request(answer["call"], {"status": "failed"}), _LAST_REQUEST_TIMEOUT)

        try:
            answer: Answer = _having(await self._retrying(request), "decision", "reason", "message", "call")
        except BaseException as error:
            # The call may have been allowed, and nobody is left to run it.
            self.connection.on_cancel(error, give_back)
            raise
        return answer

    async def _ask_now(self, call: Json) -> Asked:
        # An id is decided once, so one that the caller chose must not be spent on a stale copy of the catalog.
        prepared, effect = await self._prepare(call, fresh="id" in call)
        answer = await self._decide(prepared)
        if answer["reason"] == "policy_stale" and "id" not in call:
            again, effect = await self._prepare(call, fresh=True)
            if again.get("definition") != prepared.get("definition"):
                prepared, answer = again, await self._decide(again)
        return Asked(answer, prepared, effect)

    async def _has_verdict(self, answer: Answer, wait: str | None) -> bool:
        """Whether a call that is under review leaves it within the time."""
        if wait is None or answer["decision"] != "review":
            return False
        end = time.monotonic() + seconds("wait", wait)
        while (left := end - time.monotonic()) > 0:
            query = {"wait": f"{math.ceil(1000 * min(left, self._deadline / 4, MAX_WAIT))}ms", "state": "review"}
            view = await self._retrying(Request("GET", "/v1/calls/{id}", id=answer["call"], query=query))
            if view["state"] != "review":
                return True
        return False

    async def ask(self, given: Mapping[str, Any], afresh: Callable[[], Json] = dict) -> Asked:
        """A caller that has resolved paths in the call gives `afresh`, which does so again after a wait."""
        call = self.with_options(given)
        wait = call.pop("wait", None)
        with decision_span(call) as record:
            asked = await self._ask_now(call)
            if await self._has_verdict(asked.answer, wait):
                # Paths are resolved again: if a link changed meanwhile, this is no longer what was approved.
                asked = await self._ask_now({**call, **afresh(), "id": asked.answer["call"]})
            record(asked.answer)
        return asked

    async def report(self, call: str, outcome: Json) -> Any:
        request = outcome_request(call, outcome)
        try:
            return _having(await self._retrying(request), "deliver")
        except BaseException as error:
            self.connection.on_cancel(error, lambda connection: connection.send(request, _LAST_REQUEST_TIMEOUT))
            raise

    async def _run(self, request: Request) -> Any:
        """It is sent once. To try again, the caller gives it the same `id`."""
        call = {"id": str(uuid4()), **self.with_options(request.body)}
        wait = call.pop("wait", None)
        # The tool runs elsewhere, so a folder of this machine means nothing to it.
        if "cwd" not in request.body:
            call.pop("cwd", None)

        async def send(body: Json) -> Any:
            return _having(await self.connection.send(replace(request, body=body), request.timeout), "decision")

        with decision_span(call) as record:
            answer = await send(call)
            if await self._has_verdict(answer, wait):
                answer = await send({**call, "id": answer["call"]})
            record(answer)
        return answer

    async def _resolved(self, documents: Any) -> Any:
        return resolve_documents(documents, await self._catalog(fresh=True) if has_argument_rules(documents) else {})

    async def perform(self, request: Request) -> Any:
        """Any operation, as this machine should ask for it: the paths in a call or a grant are resolved first."""
        query = {name: value for name, value in to_json(request.query or {}).items() if value is not None}
        request = replace(request, body=to_json(request.body), query=query)
        match request.method, request.path:
            case "POST", "/v1/calls":
                return (await self.ask(request.body)).answer
            case "POST", "/v1/calls/{id}/outcome":
                return await self.report(request.id or "", request.body)
            case "POST", "/v1/run":
                return await self._run(request)
            case "POST", "/v1/plan" if isinstance(request.body, dict):
                documents = await self._resolved(request.body.get("documents"))
                request = replace(request, body={**request.body, "documents": documents})
            case "POST", path if path in _DOCUMENT_PATHS:
                request = replace(request, body=await self._resolved(request.body))
        return await self.connection.send(request, request.timeout + (MAX_WAIT if request.waits else 0))


def _having(answer: Any, *fields: str) -> Any:
    if not isinstance(answer, dict) or not all(field in answer for field in fields):
        raise Problem("unavailable", "The server did not answer as a ledger does.")
    return answer


def _effect(call: Json, tool: Json | None) -> str:
    return str(tool["effect"] if tool else call.get("operation", ""))
