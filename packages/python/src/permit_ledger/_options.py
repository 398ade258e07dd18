"""Whose call it is, and how it is asked."""

import os
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypedDict, Unpack

from ._errors import invalid


class Options(TypedDict, total=False):
    subject: str | None
    task: str | None
    session: str | None
    """What a guardrail's `after` looks back over. By default the task, or else the subject."""
    card: str | None
    """The one card to try."""
    cwd: str | os.PathLike[str] | None
    """Where relative paths start. Without it they are refused."""
    id: str | None
    """An id is decided once. By default each call gets a new one."""
    wait: str | None
    """How long to wait for a person's verdict, such as `10m`. By default a review is refused at once."""


_UNIT_SECONDS = {"ms": 0.001, "s": 1, "m": 60, "h": 3600, "d": 86400}
_PERIOD = r"([0-9]{1,6})(ms|s|m|h|d)"

ambient: ContextVar[Mapping[str, Any]] = ContextVar("permit_options")


def seconds(name: str, duration: str) -> float:
    if not isinstance(duration, str) or not re.fullmatch(f"({_PERIOD}){{1,4}}", duration):
        raise invalid("must be a duration such as 90s, 15m, 2h or 7d", name)
    return sum(int(count) * _UNIT_SECONDS[unit] for count, unit in re.findall(_PERIOD, duration))


def checked(options: Mapping[str, Any]) -> dict[str, Any]:
    """The options that are set. A mistyped name is an error, or the call would be made as someone else."""
    for name in options.keys() - Options.__annotations__.keys():
        raise TypeError(f"{name!r} is not an option. These are: {', '.join(Options.__annotations__)}")
    given = {name: value for name, value in options.items() if value is not None}
    if "wait" in given:
        seconds("wait", given["wait"])
    if "cwd" in given:
        given["cwd"] = os.fspath(given["cwd"])
    return given


@contextmanager
def using(**options: Unpack[Options]) -> Iterator[None]:
    """Sets options for the calls made within the block, and in the asyncio tasks that it starts."""
    token = ambient.set({**ambient.get({}), **checked(options)})
    try:
        yield
    finally:
        ambient.reset(token)
