"""One `allow`: runs the tool on it, and reports the outcome."""

import logging
import re
from collections.abc import AsyncGenerator, Callable, Coroutine, Generator, Iterator, Mapping
from contextlib import aclosing, closing, contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import UTC, datetime
from decimal import Decimal
from typing import Any, Protocol, TypeVar

from ._errors import Problem, Withheld
from ._executor import Executor
from ._http import complete
from ._options import ambient
from ._resolve import Json
from ._values import size_of, to_json

T = TypeVar("T")
Usage = Mapping[str, int | float | Decimal | str]
Arguments = dict[str, Any]
Tool = Callable[[Arguments], Any]

_END: Any = object()
_log = logging.getLogger("permit_ledger")

# HTTP and database libraries have their own classes for these, which share only their names with the built-in ones.
_INTERRUPTED = re.compile(
    r"Timeout|TimedOut|Cancelled|Disconnected|BrokenPipe|Connection(Reset|Aborted)|^(Read|Write|RemoteProtocol)Error"
)


@dataclass(frozen=True, slots=True)
class CurrentCall:
    id: str
    """Give it to the destination as the idempotency key."""
    resources: list[str]


_current: ContextVar[CurrentCall] = ContextVar("permit_call")


def current_call() -> CurrentCall:
    """The call that the running tool was allowed as."""
    try:
        return _current.get()
    except LookupError:
        raise LookupError("No guarded tool is running here.") from None


def _was_interrupted(error: BaseException | None, depth: int = 0) -> bool:
    if error is None or depth > 5:
        return False
    return (
        not isinstance(error, Exception)
        or any(_INTERRUPTED.search(kind.__name__) for kind in type(error).__mro__)
        or _was_interrupted(error.__cause__ or error.__context__, depth + 1)
    )


class Executors(Protocol):
    @property
    def _blocking(self) -> Executor: ...
    @property
    def _async(self) -> Executor: ...


@dataclass(frozen=True)
class Permission:
    """Use it once: run the tool in one of the four ways, or give it back."""

    permit: Executors
    call: CurrentCall
    run_by: str | None
    kind: str
    """The class of the tool's effect."""
    arguments: Arguments
    """As they were judged."""
    measure: Callable[[Any], Usage] | None
    no_effect: tuple[type[BaseException], ...]

    def run(self, tool: Tool, *, wraps_generator: bool = False) -> Any:
        executor = self.permit._blocking
        complete(self._begin(executor))
        try:
            with self._running():
                result = tool(self.arguments)
        except BaseException as error:
            complete(self._fail(executor, error))
            raise
        # Behind a plain decorator, an async function or a generator has not run yet.
        if isinstance(result, Coroutine):
            return self.run_async(lambda _: result)
        if wraps_generator and isinstance(result, Generator):
            return self.stream(lambda _: result)
        if wraps_generator and isinstance(result, AsyncGenerator):
            return self.stream_async(lambda _: result)
        return complete(self._deliver(executor, result, size_of))

    async def run_async(self, tool: Tool) -> Any:
        executor = self.permit._async
        await self._begin(executor)
        try:
            with self._running():
                result = await tool(self.arguments)
        except BaseException as error:
            await self._fail(executor, error)
            raise
        return await self._deliver(executor, result, size_of)

    def stream(self, tool: Tool) -> Generator[Any]:
        """A generator's items pass as they come, unless it is a read: those wait until all are measured."""
        executor, kept = self.permit._blocking, list[Any]()
        complete(self._begin(executor))
        try:
            with closing(tool(self.arguments)) as items:
                while True:
                    with self._running():
                        item = next(items, _END)
                    if item is _END:
                        break
                    if self._passes(item, kept):
                        yield item
        except BaseException as error:
            complete(self._fail(executor, error))
            raise
        complete(self._deliver(executor, kept, _total_size))
        yield from kept if self.kind == "read" else ()

    async def stream_async(self, tool: Tool) -> AsyncGenerator[Any]:
        executor, kept = self.permit._async, list[Any]()
        await self._begin(executor)
        try:
            async with aclosing(tool(self.arguments)) as items:
                while True:
                    with self._running():
                        item = await anext(items, _END)
                    if item is _END:
                        break
                    if self._passes(item, kept):
                        yield item
        except BaseException as error:
            await self._fail(executor, error)
            raise
        await self._deliver(executor, kept, _total_size)
        for item in kept if self.kind == "read" else ():
            yield item

    def give_back(self) -> None:
        complete(self._report(self.permit._blocking, "failed"))

    @property
    def _is_measured(self) -> bool:
        return self.measure is not None or self.kind in ("read", "network")

    def _passes(self, item: Any, kept: list[Any]) -> bool:
        """Keeps a generator's item if it will be measured, and tells whether it may go on at once."""
        if self._is_measured:
            kept.append(item)
        return self.kind != "read"

    @contextmanager
    def _running(self) -> Iterator[None]:
        """Around the tool's own code. A call that the tool makes has the same options, but not this call's id."""
        options = ambient.set({name: value for name, value in ambient.get({}).items() if name != "id"})
        call = _current.set(self.call)
        try:
            yield
        finally:
            _current.reset(call)
            ambient.reset(options)

    async def _begin(self, executor: Executor) -> None:
        if self.run_by is None or datetime.now(UTC) >= datetime.fromisoformat(self.run_by):
            await self._report(executor, "failed")
            ended = f"The permission ended at {self.run_by}, before the tool could start."
            raise Problem("unavailable", f"{ended} Check this machine's clock.")

    async def _report(self, executor: Executor, status: str, usage: Json | None = None) -> None:
        """An effect has happened whether or not it is recorded. If it is not, the ledger will call it unknown."""
        try:
            await executor.report(self.call.id, {"status": status, **({"usage": usage} if usage else {})})
        except Exception as error:
            _log.warning("The outcome of call %s was not recorded: %s", self.call.id, error)

    async def _fail(self, executor: Executor, error: BaseException) -> None:
        """An error from a send often wraps a timeout, so it proves nothing unless the tool says so."""
        if isinstance(error, self.no_effect):
            await self._report(executor, "failed")
        elif self.kind in ("send", "publish") or (self.kind != "read" and _was_interrupted(error)):
            await self._report(executor, "unknown")
        else:
            await self._report(executor, "errored")

    async def _deliver(self, executor: Executor, result: T, size: Callable[[T], int]) -> T:
        """Reports a tool that ran. Nothing of a read is delivered before the ledger has taken its size."""
        call, usage = self.call.id, None
        try:
            if self._is_measured:
                usage = to_json(self.measure(result), ("usage",)) if self.measure else {"bytes": size(result)}
        except Exception as error:
            if self.kind == "read":
                await self._report(executor, "errored")
                # The model reads this message, and the error's own may quote the result.
                advice = "The tool must return plain data, or have a measure that takes it."
                raise Withheld(call, f"it could not be measured. {advice}") from error
        if self.kind != "read":
            await self._report(executor, "succeeded", usage)
            return result
        try:
            answer = await executor.report(call, {"status": "succeeded", "usage": usage})
        except Problem as problem:
            raise Withheld(call, "the ledger could not record its size. Try again later.") from problem
        if answer["deliver"] is not True:
            raise Withheld(call, "it is larger than the card allows. Read less, or ask a person for a new card.")
        return result


def _total_size(items: list[Any]) -> int:
    return sum(map(size_of, items))
