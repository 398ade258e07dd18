"""Turns a tool's arguments into a call, and the ledger's answer into a permission or a refusal."""

import copy
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, TypedDict

from ._errors import NoEffect, Refused, invalid
from ._executor import Executor
from ._http import complete
from ._paths import effect_class, real_resource
from ._permission import Arguments, CurrentCall, Executors, Permission, Usage
from ._resolve import Json, as_list
from ._values import is_unset, to_json, with_changes

Resource = str | Sequence[str] | Callable[[Arguments], Any]


class Description(TypedDict, total=False):
    """What a tool does. One that is in the catalog needs neither `operation` nor `resource`."""

    operation: str | None
    resource: Resource | None
    """The argument, or arguments, that hold its path, URL or `type:id`. Or a function of the arguments."""
    usage: Callable[[Arguments], Usage] | None
    """What the call will use, as far as that is known beforehand."""
    measure: Callable[[Any], Usage] | None
    """What it did use. By default a read is charged the size of its result."""
    ignore: str | Sequence[str]
    """Arguments that your own code supplies, such as a connection. They are neither judged nor copied."""


@dataclass(frozen=True, slots=True)
class Action:
    """A call as it will be asked, with the copy of the arguments that it was made from."""

    call: Json
    values: Arguments
    plain: Json
    """The JSON of `values`, before any path is resolved."""
    ignored: Arguments


@dataclass(frozen=True)
class Guard:
    permit: Executors
    name: str
    description: Description
    options: Mapping[str, Any]
    defaults: Mapping[str, Any] = field(default_factory=dict)
    """Of the tool's parameters."""
    pauses: tuple[type[BaseException], ...] = ()
    """What a tool raises to have its framework pause, and later call it again from the start."""

    def __post_init__(self) -> None:
        for name in self.description.keys() - Description.__annotations__.keys():
            raise TypeError(f"{name!r} does not describe a tool. These do: {', '.join(Description.__annotations__)}")

    def ignoring(self, *names: str) -> "Guard":
        ignore = [*as_list(self.description.get("ignore")), *names]
        return replace(self, description={**self.description, "ignore": ignore})

    def action(self, given: Arguments) -> Action:
        ignored = as_list(self.description.get("ignore"))
        values, plain = dict(given), {}
        for name, value in given.items():
            if name not in ignored and not is_unset(value, self.defaults.get(name, ...)):
                # A copy, so that nothing can change the arguments between the answer and the run.
                values[name] = _copy(name, value)
                plain[name] = to_json(values[name], ("args", name))

        call = self.permit._blocking.with_options({"tool": self.name, "args": plain, **self.options})
        operation, resource, usage = map(self.description.get, ("operation", "resource", "usage"))
        if operation is not None:
            call["operation"] = operation
        if callable(usage):
            call["usage"] = to_json(usage(values), ("usage",))
        if callable(resource):
            call["resource"] = to_json(resource(values), ("resource",))
        call |= self._real_resources(plain, call)
        return Action(call, values, plain, {name: given[name] for name in ignored if name in given})

    def _real_resources(self, plain: Json, call: Json) -> Json:
        """The fields of the call that come from the arguments that `resource` names."""
        resource = self.description.get("resource")
        if resource is None or callable(resource):
            return {}
        real = {name: _real(plain.get(name), name, call) for name in as_list(resource)}
        return {"args": plain | real, "resource": [target for value in real.values() for target in as_list(value)]}

    async def ask(self, executor: Executor, action: Action) -> Permission:
        asked = await executor.ask(action.call, lambda: self._real_resources(action.plain, action.call))
        if asked.answer["decision"] != "allow":
            raise Refused(asked.answer)
        answer = asked.answer
        try:
            arguments = with_changes(action.values, action.plain, asked.call["args"])
        except Exception:
            await executor.report(answer["call"], {"status": "failed"})
            raise
        return Permission(
            self.permit,
            CurrentCall(answer["call"], as_list(asked.call.get("resource"))),
            answer.get("run_by"),
            effect_class(asked.effect),
            arguments,
            self.description.get("measure"),
            (NoEffect, *self.pauses),
        )

    def ask_blocking(self, action: Action) -> Permission:
        return complete(self.ask(self.permit._blocking, action))

    async def ask_async(self, action: Action) -> Permission:
        return await self.ask(self.permit._async, action)


def _copy(name: str, value: Any) -> Any:
    try:
        return bytes(value) if isinstance(value, memoryview) else copy.deepcopy(value)
    except (TypeError, RecursionError) as error:
        raise invalid(
            "is not data that can be judged. If your own code supplies it, name it in `ignore`", "args", name
        ) from error


def _real(value: Any, name: str, call: Json) -> Any:
    if isinstance(value, list):
        return [_real(item, name, call) for item in value]
    if not isinstance(value, str):
        raise invalid("must be text", "args", name)
    return real_resource(value, call.get("operation", ""), call.get("cwd"))
