"""Guards a Python function, which keeps its signature and its kind."""

import inspect
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import aclosing
from dataclasses import replace
from functools import wraps
from inspect import Parameter
from typing import Any

from ._errors import invalid
from ._guard import Action, Guard
from ._permission import Arguments
from ._resolve import as_list


class GuardedFunction:
    """Turns a call of the function into arguments by name, and the judged arguments back into a call."""

    def __init__(self, guard: Guard, function: Callable[..., Any], *supplied: str) -> None:
        self.function = function
        self._signature = inspect.signature(function)
        parameters = self._signature.parameters
        self._rest = next((name for name, it in parameters.items() if it.kind is Parameter.VAR_KEYWORD), None)
        receiver = [name for name in list(parameters)[:1] if name in ("self", "cls")]
        defaults = {name: parameter.default for name, parameter in parameters.items()}
        self.guard = replace(guard.ignoring(*receiver, *supplied), defaults=defaults)
        resource = guard.description.get("resource")
        for name in [] if callable(resource) or self._rest else as_list(resource):
            if name not in parameters:
                raise TypeError(f"The resource of {guard.name} is {name!r}, and the function has no such parameter.")

    def action(self, args: Any, kwargs: Arguments) -> Action:
        bound = self._signature.bind(*args, **kwargs)
        # A default is what the tool will use, and so it is judged.
        bound.apply_defaults()
        named = dict(bound.arguments)
        rest = named.pop(self._rest) if self._rest else {}
        for name in rest.keys() & named.keys():
            raise invalid("is given twice", "args", name)
        return self.guard.action(named | rest)

    def call(self, arguments: Arguments) -> Any:
        bound = self._signature.bind_partial()
        rest = dict(arguments)
        bound.arguments.update((name, rest.pop(name)) for name in self._signature.parameters if name != self._rest)
        return self.function(*bound.args, **bound.kwargs, **rest)

    def wrapper(self) -> Callable[..., Any]:
        guard, inner = self.guard, inspect.unwrap(self.function)
        wraps_generator = inspect.isgeneratorfunction(inner) or inspect.isasyncgenfunction(inner)

        def plain(*args: Any, **kwargs: Any) -> Any:
            return guard.ask_blocking(self.action(args, kwargs)).run(self.call, wraps_generator=wraps_generator)

        async def coroutine(*args: Any, **kwargs: Any) -> Any:
            permission = await guard.ask_async(self.action(args, kwargs))
            return await permission.run_async(self.call)

        def generator(*args: Any, **kwargs: Any) -> Iterator[Any]:
            yield from guard.ask_blocking(self.action(args, kwargs)).stream(self.call)

        async def async_generator(*args: Any, **kwargs: Any) -> AsyncIterator[Any]:
            permission = await guard.ask_async(self.action(args, kwargs))
            async with aclosing(permission.stream_async(self.call)) as items:
                async for item in items:
                    yield item

        kinds: list[tuple[Callable[[Any], bool], Callable[..., Any]]] = [
            (inspect.iscoroutinefunction, coroutine),
            (inspect.isgeneratorfunction, generator),
            (inspect.isasyncgenfunction, async_generator),
        ]
        return wraps(self.function)(next((wrapper for is_kind, wrapper in kinds if is_kind(self.function)), plain))
