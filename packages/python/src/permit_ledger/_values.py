"""Between a tool's Python values and the JSON that the ledger judges."""

import copy
import dataclasses
import json
import math
import os
from collections.abc import AsyncIterable, Awaitable, Callable, Iterable, Mapping, Sequence, Set
from decimal import Decimal
from enum import Enum
from typing import Any

from ._errors import Problem, invalid

MAX_NESTING = 32
MAX_EXACT_INTEGER = 2**53 - 1

FieldPath = tuple[str | int, ...]
_BINARY = bytes | bytearray | memoryview


def _fields(value: Any) -> dict[str, tuple[str, Any]] | None:
    """Of a Pydantic model or a dataclass: by each field's name in JSON, its attribute and its default."""
    if dataclasses.is_dataclass(type(value)):
        return {field.name: (field.name, field.default) for field in dataclasses.fields(value)}
    if not hasattr(type(value), "model_fields"):
        return None
    declared = {field.alias or name: (name, field.default) for name, field in type(value).model_fields.items()}
    return {name: (name, ...) for name in value.model_extra or ()} | declared


def _attributes(value: Any) -> dict[str, Any] | None:
    """Models are read field by field, since their own serializers may hide what the tool would get."""
    fields = _fields(value)
    if fields is None:
        return None
    given = ((name, getattr(value, attribute), default) for name, (attribute, default) in fields.items())
    return {name: item for name, item, default in given if not is_unset(item, default)}


def _items(value: Iterable[Any]) -> list[Any]:
    """A set has no order of its own, and one action must have one digest in every process."""
    return sorted(value, key=repr) if isinstance(value, Set) else list(value)


def _object(value: Any, path: FieldPath) -> Any:
    """A model by its fields. A date, a UUID, a URL or the like, as Pydantic writes it."""
    from pydantic_core import to_jsonable_python

    if (attributes := _attributes(value)) is not None:
        return to_json(attributes, path)
    if isinstance(value, Iterable) and not isinstance(value, _BINARY):
        raise invalid("is a stream, which cannot be read before it is used", *path)
    try:
        return to_jsonable_python(bytes(value) if isinstance(value, _BINARY) else value, bytes_mode="base64")
    except ValueError as error:
        raise invalid(f"is a {type(value).__name__}, which has no form in JSON", *path) from error


def to_json(value: Any, path: FieldPath = (), other: Callable[[Any, FieldPath], Any] = _object) -> Any:
    if isinstance(value, Enum):
        value = value.value
    if value is None or isinstance(value, str | bool):
        return value
    if isinstance(value, int):
        return value if abs(value) <= MAX_EXACT_INTEGER else str(value)
    if isinstance(value, float):
        return value if math.isfinite(value) else str(value)
    if isinstance(value, Decimal):
        return format(value, "f") if abs(value.adjusted()) < 100 else str(value)
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    if len(path) >= MAX_NESTING:
        raise invalid(f"nests deeper than {MAX_NESTING} levels", *path[:2])
    if isinstance(value, Mapping):
        plain = {str(key): to_json(item, (*path, str(key)), other) for key, item in value.items()}
        if len(plain) < len(value):
            raise invalid("has two keys that are the same text", *path)
        return plain
    if isinstance(value, Sequence | Set) and not isinstance(value, _BINARY):
        return [to_json(item, (*path, index), other) for index, item in enumerate(_items(value))]
    return other(value, path)


def is_unset(value: Any, default: Any) -> bool:
    """`None`, where that is the default, is how Python leaves an argument out."""
    return value is None and default is None


def with_changes(value: Any, before: Any, after: Any) -> Any:
    """`value`, whose JSON was `before`, with the real paths that `after` has. It keeps its types."""
    if before == after:
        return value
    if value is None or (isinstance(value, str) and not isinstance(value, Enum)):
        return after
    if isinstance(value, os.PathLike):
        return type(value)(after)  # type: ignore[call-arg]
    if isinstance(after, list):
        items = list(map(with_changes, _items(value), before, after)) if before else after
        return value._make(items) if hasattr(value, "_make") else type(value)(items)
    if not isinstance(after, dict):
        raise invalid(f"A path must be a str or a Path to be resolved, and this is a {type(value).__name__}.")
    changed = {name: item for name, item in after.items() if before.get(name) != item}
    fields = _fields(value)
    if fields is None:
        return {**value, **{name: with_changes(value.get(name), before.get(name), after[name]) for name in changed}}
    model = copy.copy(value)
    for name in changed.keys() & fields.keys():
        attribute = fields[name][0]
        object.__setattr__(model, attribute, with_changes(getattr(value, attribute), before.get(name), after[name]))
    return model


def size_of(result: Any) -> int:
    """In bytes: of text as UTF-8, and of anything else as JSON. It raises on a stream."""
    binary = 0

    def weigh(value: Any, path: FieldPath) -> Any:
        nonlocal binary
        if isinstance(value, _BINARY):
            binary += memoryview(value).nbytes
            return ""
        if (attributes := _attributes(value)) is not None:
            computed = {name: getattr(value, name) for name in getattr(type(value), "model_computed_fields", ())}
            return to_json(attributes | computed, path, weigh)
        if isinstance(value, BaseException):
            return str(value)
        if isinstance(value, Iterable | AsyncIterable | Awaitable):
            raise TypeError(f"A {type(value).__name__} has no known size.")
        try:
            return _object(value, path)
        except Problem:
            return to_json(vars(value), path, weigh)

    plain = to_json(result, (), weigh)
    text = plain if isinstance(plain, str) else json.dumps(plain, ensure_ascii=False, separators=(",", ":"))
    return len(text.encode(errors="replace")) + binary
