"""Guards the LangChain tools that a LangGraph graph runs."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import replace
from functools import wraps
from hashlib import sha256
from itertools import count
from typing import Any, Unpack, get_type_hints

from langchain_core.messages import ToolMessage
from langchain_core.runnables import RunnableConfig, ensure_config
from langchain_core.tools import BaseTool
from langchain_core.tools import tool as make_tool
from langgraph.errors import GraphInterrupt
from langgraph.types import interrupt

from ._client import Permit
from ._errors import Problem, Refused, Withheld, invalid
from ._executor import Executor
from ._frameworks import NOT_RUN, defaults_in, is_review, review_of, text_for_model
from ._guard import Action, Description, Guard
from ._http import complete
from ._options import Options, checked
from ._paths import effect_class
from ._permission import Arguments, Permission

__all__ = ["guard_tools"]

_tool_call: ContextVar[str | None] = ContextVar("permit_tool_call", default=None)


class _NotDelivered(Exception):
    """Carries a refusal out through LangChain, which reports it to its callbacks as the tool's error."""

    def __init__(self, error: Refused | Problem | Withheld) -> None:
        super().__init__(text_for_model(error))
        self.error = error

    def message(self, name: str, tool_call_id: str | None) -> ToolMessage:
        if tool_call_id is None:
            # The application called the tool, and not a model.
            raise self.error from None
        if isinstance(self.error, Refused) and _has_succeeded(self.error):
            done = "This call has already run, and succeeded. Its result was not kept. Do not repeat it."
            return ToolMessage(done, name=name, tool_call_id=tool_call_id)
        return ToolMessage(str(self), name=name, tool_call_id=tool_call_id, status="error")


def _has_succeeded(refused: Refused) -> bool:
    return refused.reason == "duplicate_call" and refused.answer["state"] == "succeeded"


def _step_of_thread() -> str | None:
    """Names the model's call in a graph that has a checkpointer. The name is the same when the node runs again."""
    configurable = ensure_config().get("configurable", {})
    parts = [configurable.get("thread_id"), configurable.get("checkpoint_ns"), _tool_call.get()]
    return json.dumps(parts, default=str) if parts[0] is not None and parts[1] else None


def _supplied_arguments(tool: BaseTool) -> set[str]:
    """What LangChain and LangGraph pass to a tool beside the model's arguments."""
    hints = get_type_hints(tool._run)
    declared = () if isinstance(tool.args_schema, dict) else getattr(tool.get_input_schema(), "model_fields", ())
    config = {name for name, hint in hints.items() if hint is RunnableConfig}
    return {"run_manager", *config, *declared, *tool._injected_args_keys} - tool.args.keys()


class _GuardedTool:
    """Stands between a tool's validation of its arguments and its own code."""

    def __init__(self, tool: BaseTool, guard: Guard, pause: bool) -> None:
        self._guard = guard.ignoring(*_supplied_arguments(tool))
        self._tool = tool
        self._names = list(tool.args)
        self._pause = pause

    async def _ask(self, executor: Executor, arguments: Arguments) -> Permission:
        action = self._guard.action(arguments)
        step = _step_of_thread()
        if step is None or _tool_call.get() is None or "id" in action.call:
            return await self._ask_or_pause(executor, action, self._pause and step is not None)
        # When one call of a node pauses, the node runs again from its start, with the calls that had finished.
        # Each has an id that is derived from its step, so the ledger knows it, and an effect is not repeated.
        stem = sha256(f"{step} {self._tool.name}".encode()).hexdigest()[:32]
        pause = self._pause
        for run in count(1):
            try:
                numbered = replace(action, call={**action.call, "id": f"{stem}-{run}"})
                return await self._ask_or_pause(executor, numbered, pause)
            except Refused as refused:
                succeeded = _has_succeeded(refused)
                if refused.reason != "duplicate_call" or (succeeded and not await _reads(executor, action)):
                    raise
                # Two reads that each paused again would never both have an approval.
                pause = pause and not succeeded
        raise AssertionError("count() has no end")

    async def _ask_or_pause(self, executor: Executor, action: Action, pause: bool) -> Permission:
        try:
            return await self._guard.ask(executor, action)
        except Refused as refused:
            # The verdict is the ledger's to give, so a run that is resumed without one pauses again.
            while pause and is_review(refused):
                interrupt(review_of(refused, action))
            raise

    def _call(self, method: Callable[..., Any], positional: int) -> Callable[[Arguments], Any]:
        names = self._names[:positional]
        return lambda judged: method(*map(judged.get, names), **{k: v for k, v in judged.items() if k not in names})

    def _named(self, args: Sequence[Any], kwargs: Arguments) -> Arguments:
        """A tool with one input gets it by position."""
        return dict(zip(self._names[: len(args)], args, strict=True)) | kwargs

    def copy(self) -> BaseTool:
        tool, guard = self._tool, self._guard
        guarded = tool.model_copy()

        @wraps(tool._run)
        def _run(*args: Any, **kwargs: Any) -> Any:
            with _carrying(*NOT_RUN):
                permission = complete(self._ask(guard.permit._blocking, self._named(args, kwargs)))
            with _carrying(Withheld):
                return permission.run(self._call(tool._run, len(args)))

        @wraps(tool._arun)
        async def _arun(*args: Any, **kwargs: Any) -> Any:
            with _carrying(*NOT_RUN):
                permission = await self._ask(guard.permit._async, self._named(args, kwargs))
            with _carrying(Withheld):
                return await permission.run_async(self._call(tool._arun, len(args)))

        def run(*args: Any, tool_call_id: str | None = None, **kwargs: Any) -> Any:
            token = _tool_call.set(tool_call_id)
            try:
                return type(tool).run(guarded, *args, tool_call_id=tool_call_id, **kwargs)
            except _NotDelivered as refusal:
                return refusal.message(tool.name, tool_call_id)
            finally:
                _tool_call.reset(token)

        async def arun(*args: Any, tool_call_id: str | None = None, **kwargs: Any) -> Any:
            token = _tool_call.set(tool_call_id)
            try:
                return await type(tool).arun(guarded, *args, tool_call_id=tool_call_id, **kwargs)
            except _NotDelivered as refusal:
                return refusal.message(tool.name, tool_call_id)
            finally:
                _tool_call.reset(token)

        # Set on the instance, so that the tool keeps its class and all that LangGraph reads from it.
        for name, method in {"_run": _run, "_arun": _arun, "run": run, "arun": arun}.items():
            object.__setattr__(guarded, name, method)
        return guarded


async def _reads(executor: Executor, action: Action) -> bool:
    return effect_class(await executor.effect_of(action.call)) == "read"


@contextmanager
def _carrying(*errors: type[Refused | Problem | Withheld]) -> Iterator[None]:
    try:
        yield
    except errors as error:
        raise _NotDelivered(error) from error


def guard_tools(
    permit: Permit,
    tools: Sequence[BaseTool | Callable[..., Any]],
    *,
    describe: Mapping[str, Description] | None = None,
    pause: bool = True,
    **options: Unpack[Options],
) -> list[BaseTool]:
    """Copies of the tools that each run only on an `allow`. A review interrupts the graph, unless `pause` is false."""
    guarded = []
    for given in tools:
        if not isinstance(given, BaseTool) and not callable(given):
            raise invalid(f"{given!r} does not run in this process, so it cannot be guarded. Leave it out of this set.")
        tool = given if isinstance(given, BaseTool) else make_tool(given)
        description = (describe or {}).get(tool.name, {})
        guard = Guard(permit, tool.name, description, checked(options), defaults_in(tool.args), (GraphInterrupt,))
        guarded.append(_GuardedTool(tool, guard, pause).copy())
    return guarded
