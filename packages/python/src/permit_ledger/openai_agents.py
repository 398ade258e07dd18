"""Guards the function tools of the OpenAI Agents SDK."""

import asyncio
import copy
import inspect
import json
from collections.abc import Callable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import replace
from functools import wraps
from typing import Any, Unpack

from agents import FunctionTool, RunContextWrapper, Tool, function_tool
from agents.function_schema import function_schema
from agents.tool_context import ToolContext

from ._client import Permit
from ._errors import Problem, Refused, Withheld, invalid
from ._frameworks import NOT_RUN, is_review, text_for_model
from ._function import GuardedFunction
from ._guard import Action, Description, Guard
from ._options import Options, checked
from ._permission import Arguments, Permission
from ._values import to_json

__all__ = ["guard_tools"]

_tool_call: ContextVar[str] = ContextVar("permit_tool_call", default="")


class _EarlyAnswers:
    """This SDK can pause only before it invokes a tool. So the ledger is asked then, and its answer waits here."""

    def __init__(self) -> None:
        self._answers: dict[str, Permission | Refused | Problem] = {}

    @staticmethod
    def _key(tool_call: str, action: Action) -> str:
        return json.dumps([tool_call, action.call], sort_keys=True)

    def keep(self, tool_call: str, action: Action, answer: Permission | Refused | Problem) -> None:
        key = self._key(tool_call, action)

        def release() -> None:
            if isinstance(answer, Permission):
                asyncio.get_running_loop().run_in_executor(None, answer.give_back)

        def expire(_: object) -> None:
            # The tool was not invoked after all: an input guardrail refused it, or the run ended.
            if self._answers.get(key) is answer and self._answers.pop(key, None) is answer:
                release()

        if self._answers.setdefault(key, answer) is not answer:
            release()
        elif task := asyncio.current_task():
            task.add_done_callback(expire)

    def take(self, action: Action) -> Permission | None:
        answer = self._answers.pop(self._key(_tool_call.get(), action), None)
        if isinstance(answer, Exception):
            raise answer
        # The context of the invocation did not exist when the ledger was asked.
        return answer and replace(answer, arguments=answer.arguments | action.ignored)


class _GuardedTool:
    """A tool that was built by hand, and reads the model's JSON itself."""

    def __init__(self, tool: FunctionTool, guard: Guard, pause: bool) -> None:
        self._tool = tool
        self._guard = guard
        self._pause = pause
        self._early = _EarlyAnswers()

    def _preview(self, arguments: Arguments) -> Action:
        """The action that the tool would be invoked for. It raises if the arguments do not fit."""
        return self._guard.action(arguments)

    async def _invoke(self, context: ToolContext[Any], text: str) -> Any:
        def preview() -> Action:
            try:
                return self._preview({**json.loads(text or "{}")})
            except (ValueError, TypeError) as error:
                raise invalid("The arguments are not a JSON object.") from error

        return await self._run_async(preview, lambda judged: self._tool.on_invoke_tool(context, json.dumps(judged)))

    async def _run_async(self, describe: Callable[[], Action], tool: Callable[[Arguments], Any]) -> Any:
        try:
            action = describe()
            permission = self._early.take(action) or await self._guard.ask_async(action)
        except NOT_RUN as error:
            return text_for_model(error)
        try:
            return await permission.run_async(tool)
        except Withheld as error:
            return text_for_model(error)

    async def _needs_approval(self, context: RunContextWrapper[Any], arguments: Arguments, tool_call: str) -> bool:
        own = self._tool.needs_approval
        try:
            action = self._preview(arguments)
        except Exception:
            # Invoking the tool fails in the same way, and there the SDK tells the model.
            return bool(own)
        if callable(own):
            # The tool's own rule reads what the model sent. As without a guard, it cannot vouch for anything else.
            differs = any(action.plain.get(name) != value for name, value in to_json(arguments).items())
            verdict: Any = differs or action.plain.keys() - arguments.keys() or own(context, arguments, tool_call)
            own = bool(await verdict if inspect.isawaitable(verdict) else verdict)
        if own or not self._pause:
            return own
        try:
            self._early.keep(tool_call, action, await self._guard.ask_async(action))
        except NOT_RUN as error:
            if is_review(error):
                return True
            self._early.keep(tool_call, action, error)
        return False

    def copy(self) -> FunctionTool:
        async def invoke(context: ToolContext[Any], text: str) -> Any:
            token = _tool_call.set(context.tool_call_id)
            try:
                return await self._invoke(context, text)
            finally:
                _tool_call.reset(token)

        guarded = copy.copy(self._tool)
        guarded.on_invoke_tool = invoke
        if self._tool.needs_approval is not True:
            guarded.needs_approval = self._needs_approval
        # A refusal is text, which would not fit a schema.
        guarded.output_json_schema = guarded._output_type_adapter = None
        return guarded


class _GuardedFunctionTool(_GuardedTool):
    """A tool made by `function_tool`. The guard sits right around its function, so that it judges the arguments
    after their validators, and sees an error before the SDK turns it into text.
    """

    def __init__(self, tool: FunctionTool, guard: Guard, pause: bool) -> None:
        given: Any = tool.__wrapped__
        function = given if inspect.isroutine(given) or inspect.isclass(given) else given.__call__
        self._schema = function_schema(function, name_override=tool.name, strict_json_schema=False)
        context = list(self._schema.signature.parameters)[: self._schema.takes_context]
        self._function = GuardedFunction(guard, function, *context)
        super().__init__(tool, self._function.guard, pause)
        rebuilt = function_tool(self._wrapper(), name_override=tool.name, strict_mode=tool.strict_json_schema)
        inner = copy.copy(tool)
        inner.on_invoke_tool = rebuilt.on_invoke_tool
        # Copying a tool binds its invoker to that tool's own handling of errors.
        self._inner = copy.copy(inner)

    def _preview(self, arguments: Arguments) -> Action:
        args, kwargs = self._schema.to_call_args(self._schema.params_pydantic_model(**copy.deepcopy(arguments)))
        return self._function.action([None] * self._schema.takes_context + args, kwargs)

    async def _invoke(self, context: ToolContext[Any], text: str) -> Any:
        return await self._inner.on_invoke_tool(context, text)

    def _checked(self, result: Any) -> Any:
        adapter = self._tool._output_type_adapter
        return result if adapter is None else adapter.validate_python(result)

    def _wrapper(self) -> Callable[..., Any]:
        function = self._function

        async def call_async(judged: Arguments) -> Any:
            return self._checked(await function.call(judged))

        async def coroutine(*args: Any, **kwargs: Any) -> Any:
            return await self._run_async(lambda: function.action(args, kwargs), call_async)

        def plain(*args: Any, **kwargs: Any) -> Any:
            try:
                action = function.action(args, kwargs)
                permission = self._early.take(action) or self._guard.ask_blocking(action)
            except NOT_RUN as error:
                return text_for_model(error)
            try:
                return permission.run(lambda judged: self._checked(function.call(judged)))
            except Withheld as error:
                return text_for_model(error)

        return wraps(function.function)(coroutine if inspect.iscoroutinefunction(function.function) else plain)


def guard_tools(
    permit: Permit,
    tools: Sequence[Tool],
    *,
    describe: Mapping[str, Description] | None = None,
    pause: bool = True,
    **options: Unpack[Options],
) -> list[Tool]:
    """Copies of the tools that each run only on an `allow`. A review interrupts the run, unless `pause` is false."""
    guarded: list[Tool] = []
    for tool in tools:
        if not isinstance(tool, FunctionTool):
            name = getattr(tool, "name", None) or repr(tool)
            raise invalid(f"{name} is not a function tool, so it cannot be guarded here. Leave it out of this set.")
        if tool._is_agent_tool:
            raise invalid(f"{tool.name} is an agent. Leave it out of this set, and guard that agent's own tools.")
        # With its namespace, so that two tools of one name share no right.
        guard = Guard(permit, tool.qualified_name, (describe or {}).get(tool.qualified_name, {}), checked(options))
        kind = _GuardedFunctionTool if hasattr(tool, "__wrapped__") else _GuardedTool
        guarded.append(kind(tool, guard, pause).copy())
    return guarded
