"""Requests to one server. They follow no redirect, and use no proxy that the environment names."""

import json
import os
import re
import time
from collections.abc import Callable, Coroutine, Mapping
from dataclasses import dataclass
from functools import cached_property
from ssl import SSLContext
from typing import Any, Protocol, TypeVar
from urllib.parse import quote

import httpx

from ._errors import Problem, invalid
from ._tracing import trace_headers

T = TypeVar("T")

REQUEST_TIMEOUT = 15.0
MAX_WAIT = 60.0
POOL = httpx.Limits(max_connections=None, max_keepalive_connections=20)


@dataclass(frozen=True, slots=True)
class Request:
    method: str
    path: str
    """It may have one parameter, `{id}`."""
    id: str | None = None
    body: Any = None
    query: Mapping[str, Any] | None = None
    timeout: float = REQUEST_TIMEOUT

    @property
    def waits(self) -> bool:
        """Whether the server is asked to hold its answer until something changes."""
        return self.query is not None and "wait" in self.query


class Endpoint:
    """What a request to this server looks like, and what its answer means."""

    def __init__(self, url: str, key: str | Callable[[], str]) -> None:
        try:
            parsed = httpx.URL(url.strip())
        except httpx.InvalidURL as error:
            raise invalid("The ledger's URL is not valid.") from error
        if parsed.scheme not in ("http", "https") or not parsed.host:
            raise invalid("The ledger's URL must start with http:// or https://.")
        self._base = str(parsed.copy_with(userinfo=b"", query=None, fragment=None)).rstrip("/")
        self._key = key

    @cached_property
    def tls(self) -> SSLContext:
        return httpx.create_ssl_context()

    def encode(self, request: Request, timeout: float) -> httpx.Request:
        key = self._key() if callable(self._key) else self._key
        if not isinstance(key, str) or not re.fullmatch(r"\s*[!-~]+\s*", key):
            raise Problem("unauthenticated", "The key has characters that no key has. Copy it again.")
        path = request.path
        if "{id}" in path:
            # An id such as `..` would change the route.
            if not isinstance(request.id, str) or request.id in ("", ".", ".."):
                raise invalid("must be 1 to 200 visible characters", "id")
            path = path.replace("{id}", quote(request.id, safe="", errors="replace"))
        headers = {"authorization": f"Bearer {key.strip()}", **trace_headers()}
        content = None
        if request.method == "POST":
            headers["content-type"] = "application/json"
            text = json.dumps({} if request.body is None else request.body, ensure_ascii=False, separators=(",", ":"))
            # Half of a surrogate pair becomes a JSON escape, which the ledger refuses by the field's name.
            content = text.encode(errors="backslashreplace")
        return httpx.Request(
            request.method,
            self._base + path,
            params=request.query or None,
            headers=headers,
            content=content,
            extensions={"timeout": dict.fromkeys(("connect", "write", "read"), timeout)},
        )

    def decode(self, status: int, content: bytes) -> Any:
        try:
            answer = json.loads(content)
        except ValueError:
            # A proxy's error page, or another program on that port.
            answer = None
        if status == 200 and isinstance(answer, dict | list):
            return answer
        if isinstance(answer, dict) and "code" in answer and "detail" in answer:
            raise Problem(answer["code"], answer["detail"], answer.get("path", ()), status)
        raise Problem("unavailable", f"{self._base} answered {status}, and not as a ledger does.", status=status)

    def unreachable(self, cause: Exception) -> Problem:
        return Problem("unavailable", f"The ledger at {self._base} cannot be reached ({str(cause) or 'no answer'}).")


class Connection(Protocol):
    """All the I/O of the client. The code above it is written once, as coroutines, for both kinds of caller."""

    async def send(self, request: Request, timeout: float) -> Any: ...

    async def sleep(self, seconds: float) -> None: ...

    def on_cancel(self, error: BaseException, request: Callable[["Connection"], Coroutine[Any, Any, Any]]) -> None:
        """If `error` is the cancelling of the caller's task, makes a last request where that cannot stop it."""


class BlockingConnection:
    """Its coroutines block and never suspend, so `complete` can run them without an event loop."""

    def __init__(self, endpoint: Endpoint) -> None:
        self.endpoint = endpoint
        # By process, since a forked child that shared a socket could read its parent's answer.
        self._pools: dict[int, httpx.HTTPTransport] = {}

    async def send(self, request: Request, timeout: float) -> Any:
        process = os.getpid()
        if process not in self._pools:
            self._pools.setdefault(process, httpx.HTTPTransport(verify=self.endpoint.tls, limits=POOL))
        encoded = self.endpoint.encode(request, timeout)
        try:
            response = self._pools[process].handle_request(encoded)
            try:
                content = response.read()
            finally:
                response.close()
        except httpx.RequestError as error:
            raise self.endpoint.unreachable(error) from error
        return self.endpoint.decode(response.status_code, content)

    async def sleep(self, seconds: float) -> None:
        time.sleep(seconds)

    def on_cancel(self, error: BaseException, request: Callable[[Connection], Coroutine[Any, Any, Any]]) -> None:
        """Nothing cancels a blocking call."""

    def close(self) -> None:
        if pool := self._pools.get(os.getpid()):
            pool.close()


def complete(coroutine: Coroutine[Any, Any, T]) -> T:
    """Runs a coroutine that awaits nothing but a `BlockingConnection`."""
    try:
        coroutine.send(None)
    except StopIteration as end:
        result: T = end.value
        return result
    raise RuntimeError("A blocking call of the ledger was suspended.")
