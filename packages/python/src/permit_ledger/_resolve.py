"""Resolves the paths in a call or a document. What has an unexpected shape is left for the ledger to refuse."""

import os
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial, reduce
from typing import Any
from urllib.parse import unquote

from ._paths import effect_class, real_path, real_pattern, real_resource

Json = dict[str, Any]

_MISSING: Any = object()
_PATH_FACTS = ("path", "tree")
# Where a document may have a scope, and which of that scope's lists restricts.
_SCOPES = {
    ("scope",): "except",
    ("unless",): "except",
    ("when", "targets"): "paths",
    ("when", "after", "targets"): "paths",
}
_SUBSCHEMAS = ("allOf", "anyOf", "oneOf", "then", "else", "items", "prefixItems", "additionalItems")


def as_list(value: Any) -> list[Any]:
    return [] if value is None else list(value) if isinstance(value, list | tuple) else [value]


def _at(value: Any, *path: str) -> Any:
    return reduce(lambda node, name: node.get(name) if isinstance(node, dict) else None, path, value)


def _map_at(value: Any, path: Sequence[str], visit: Callable[[Any], Any]) -> Any:
    """Replaces each value under a path, through objects and lists. A field that is not there is visited as missing."""
    if isinstance(value, list) and value:
        return [_map_at(item, path, visit) for item in value]
    if not path:
        return visit(value)
    if not isinstance(value, dict):
        return value
    after = _map_at(value.get(path[0], _MISSING), path[1:], visit)
    return value if after is _MISSING else {**value, path[0]: after}


def _with_subschemas(root: Json, schemas: Iterable[Any]) -> list[Json]:
    found = [schema for schema in schemas if isinstance(schema, dict)]
    for schema in found:
        inner = [item for keyword in _SUBSCHEMAS for item in as_list(schema.get(keyword))]
        if str(schema.get("$ref")).startswith("#"):
            steps = (unquote(step).replace("~1", "/").replace("~0", "~") for step in schema["$ref"].split("/")[1:])
            inner.insert(0, _at(root, *steps))
        found += [item for item in inner if isinstance(item, dict) and not any(item is seen for seen in found)]
    return found


def _declared_default(root: Json, path: Sequence[str]) -> Any:
    schemas = _with_subschemas(root, [root])
    for name in path:
        schemas = _with_subschemas(root, (_at(schema, "properties", name) for schema in schemas))
    return next((schema["default"] for schema in schemas if "default" in schema), _MISSING)


def _real_argument(tool: Json, name: str, cwd: str | None, value: Any) -> Any:
    if value is _MISSING:
        if name in as_list(tool["input"].get("required")):
            return value
        value = _declared_default(tool["input"], name.split("."))
    if isinstance(value, list):
        return [_real_argument(tool, name, cwd, item) for item in value or [""]]
    if value is _MISSING or value is None or value == "":
        return value if cwd is None else real_path(".", cwd)
    return real_path(value, cwd) if isinstance(value, str) else value


def _real_target(operation: str, cwd: str | None, resource: Any) -> Any:
    if not isinstance(resource, str):
        return resource
    real = real_resource(resource, operation, cwd)
    changes_beneath = effect_class(operation) in ("write", "update", "delete") and real.startswith("/")
    # A closing slash asks about a folder with all beneath it.
    return f"{real.rstrip('/')}/" if changes_beneath and (resource.endswith("/") or os.path.isdir(real)) else real


def resolve_call(call: Json, tool: Json | None) -> Json:
    """The call with each path as this machine would take it. The tool must then run on these."""
    cwd = call.get("cwd")
    if tool is None:
        resolved: Json = _map_at(call, ["resource"], partial(_real_target, call.get("operation", ""), cwd))
        return resolved
    args = call.get("args", {})
    for name, kind in tool["facts"].items():
        if kind in _PATH_FACTS:
            args = _map_at(args, name.split("."), partial(_real_argument, tool, name, cwd))
    return {**call, "args": args}


def _real_pattern(value: Any) -> Any:
    return real_pattern(value) if isinstance(value, str) else value


def _real_scope(tools: Mapping[str, Json], restricting: str, scope: Any) -> Any:
    """The list that restricts holds under both of its names. All other patterns hold only where they really lead."""
    places = [["paths"], ["except"]]
    for tool in tools.values():
        places += (["args", tool["name"], name] for name, kind in tool["facts"].items() if kind in _PATH_FACTS)
    resolved = reduce(lambda changed, place: _map_at(changed, place, _real_pattern), places, scope)
    written = _at(scope, restricting)
    if not isinstance(written, list):
        return resolved
    return {**resolved, restricting: written + [real for real in resolved[restricting] if real not in written]}


def has_argument_rules(documents: Any) -> bool:
    scopes: list[Any] = []
    for path in _SCOPES:
        _map_at(documents, path, scopes.append)
    return any(_at(scope, "args") is not None for scope in scopes)


def resolve_documents(documents: Any, tools: Mapping[str, Json]) -> Any:
    """A card, manifest, role or guardrail, or a list of them, with the literal start of each path pattern resolved."""
    for place in (["resource"], ["allowed", "scope"]):
        documents = _map_at(documents, place, _real_pattern)
    for path, restricting in _SCOPES.items():
        documents = _map_at(documents, path, partial(_real_scope, tools, restricting))
    return documents
