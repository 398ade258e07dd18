"""Guards the tools of Pydantic AI."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar, Unpack

from pydantic_ai import ApprovalRequired, RunContext, Tool
from pydantic_ai.exceptions import ToolFailed
from pydantic_ai.toolsets import AbstractToolset, FunctionToolset, ToolsetTool, WrapperToolset

from ._client import Permit
from ._errors import Withheld
from ._frameworks import NOT_RUN, defaults_in, is_review, review_of, text_for_model
from ._guard import Description, Guard
from ._options import Options, checked

__all__ = ["guard_tools"]

Deps = TypeVar("Deps")


@dataclass
class _GuardedToolset(WrapperToolset[Deps]):
    permit: Permit
    describe: Mapping[str, Description]
    pause: bool
    options: Mapping[str, Any]

    async def call_tool(
        self, name: str, tool_args: dict[str, Any], ctx: RunContext[Deps], tool: ToolsetTool[Deps]
    ) -> Any:
        defaults = defaults_in(tool.tool_def.parameters_json_schema.get("properties", {}))
        guard = Guard(self.permit, name, self.describe.get(name, {}), self.options, defaults, (ApprovalRequired,))
        try:
            action = guard.action(tool_args)
            permission = await guard.ask_async(action)
        except NOT_RUN as error:
            if self.pause and is_review(error):
                raise ApprovalRequired(review_of(error, action)) from None
            raise ToolFailed(text_for_model(error)) from error
        try:
            return await permission.run_async(lambda judged: self.wrapped.call_tool(name, judged, ctx, tool))
        except Withheld as error:
            raise ToolFailed(text_for_model(error)) from error


def guard_tools(
    permit: Permit,
    tools: AbstractToolset[Deps] | Sequence[Tool[Deps] | Callable[..., Any]],
    *,
    describe: Mapping[str, Description] | None = None,
    pause: bool = True,
    **options: Unpack[Options],
) -> AbstractToolset[Deps]:
    """A toolset whose tools each run only on an `allow`. A review defers the call, unless `pause` is false."""
    toolset = tools if isinstance(tools, AbstractToolset) else FunctionToolset[Deps](tools)
    return _GuardedToolset(toolset, permit, describe or {}, pause, checked(options))
