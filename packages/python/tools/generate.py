"""Writes `models.py` and `_operations.py` from the OpenAPI document of the built server."""

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import httpx
from datamodel_code_generator import DataModelType, InputFileType, LiteralType, PythonVersion, generate

from server import ROOT, serving

PACKAGE = Path(__file__).parents[1] / "src/permit_ledger"
HEADER = "# Generated from the OpenAPI document by `infra/python.sh generate`. Do not edit.\n"

Schema = dict[str, Any]


def client_operations(document: Schema) -> Iterator[tuple[str, str, Schema]]:
    """Those that answer in JSON, but for the console's own signing in and out."""
    for path, methods in document["paths"].items():
        for method, operation in methods.items():
            is_json = "application/json" in operation["responses"].get("200", {}).get("content", {})
            if is_json and path.startswith("/v1/") and not path.startswith("/v1/sign-"):
                yield method.upper(), path, operation


class Methods:
    """The source of each method. A schema that has no name in the document is added to it under one."""

    def __init__(self, document: Schema) -> None:
        self._schemas = document["components"]["schemas"]

    def _type(self, schema: Schema, name: str) -> str:
        if "$ref" not in schema:
            self._schemas[name] = schema
        return f"models.{schema.get('$ref', name).rpartition('/')[2]}"

    def _one(self, content: Schema, name: str) -> tuple[str, bool]:
        """The type of a body or an answer, and whether a list of them may stand in its place."""
        schema = content["application/json"]["schema"]
        match schema:
            case {"anyOf": [one, {"type": "array", "items": item}]} if one == item:
                return self._type(one, name), True
        return self._type(schema, name), False

    def source(self, method: str, path: str, operation: Schema, *, awaited: bool) -> str:
        title = operation["operationId"][0].upper() + operation["operationId"][1:]
        name = re.sub(r"(?<!^)[A-Z]", r"_\g<0>", title).lower()
        answer, answers_list = self._one(operation["responses"]["200"]["content"], f"{title}Answer")
        before, after, request = ["self"], [], [repr(method), repr(path)]
        if "{id}" in path:
            before.append("id: str")
            request.append("id=id")
        if query := [parameter for parameter in operation["parameters"] if parameter["in"] == "query"]:
            fields = {
                "type": "object",
                "properties": {it["name"]: it["schema"] for it in query},
                "required": [it["name"] for it in query if it.get("required")],
            }
            after.append(f"**query: Unpack[{self._type(fields, f'{title}Query')}]")
            request.append("query=query")
        if "x-timeout-ms" in operation:
            request.append(f"timeout={operation['x-timeout-ms'] // 1000}")

        def head(body: str | None, result: str) -> str:
            parameters = [*before, *([f"body: {body}"] if body else []), *after]
            return f"    {'async ' * awaited}def {name}({', '.join(parameters)}) -> {result}:"

        lines, body = [], None
        if "requestBody" in operation:
            request.append("body=body")
            content = operation["requestBody"]["content"]
            body, _ = self._one(content, f"{title}Request")
            # Documents are taken as a list, whole or not at all. Calls and outcomes are sent one at a time.
            if "application/yaml" in content:
                if answers_list:
                    lines += ["    @overload", head(body, answer) + " ..."]
                    lines += ["    @overload", head(f"Sequence[{body}]", f"list[{answer}]") + " ..."]
                    answer = f"{answer} | list[{answer}]"
                body = f"{body} | Sequence[{body}]"
            elif not operation["requestBody"]["required"]:
                body = f"{body} | None = None"
        performed = f"{'await ' * awaited}self._perform(Request({', '.join(request)}))"
        summary = f'        """{operation["summary"]}."""'
        return "\n".join([*lines, head(body, answer), summary, f'        return cast("{answer}", {performed})'])


def operations_source(document: Schema) -> str:
    methods = Methods(document)
    parts = [
        "from __future__ import annotations",
        "from abc import ABC, abstractmethod\nfrom collections.abc import Sequence",
        "from typing import TYPE_CHECKING, Any, Unpack, cast, overload",
        "from ._http import Request",
        "if TYPE_CHECKING:\n    from . import models",
    ]
    for name, awaited in (("Operations", False), ("AsyncOperations", True)):
        parts.append(f"class {name}(ABC):")
        parts.append(f"    @abstractmethod\n    {'async ' * awaited}def _perform(self, request: Request) -> Any: ...")
        parts += (methods.source(*operation, awaited=awaited) for operation in client_operations(document))
    return HEADER + "\n\n".join(parts)


def models_source(document: Schema) -> str:
    source = generate(
        json.dumps({**document, "paths": {}}),
        input_file_type=InputFileType.OpenAPI,
        output_model_type=DataModelType.TypingTypedDict,
        target_python_version=PythonVersion.PY_311,
        enum_field_as_literal=LiteralType.All,
        custom_file_header=HEADER,
        use_closed_typed_dict=False,
        formatters=[],
    )
    return str(source)


def formatted(name: str, source: str) -> str:
    for command in (["check", "--fix-only", "--quiet"], ["format"]):
        ruff = [sys.executable, "-m", "ruff", *command, "--stdin-filename", str(PACKAGE / name)]
        source = subprocess.run(ruff, input=source, stdout=subprocess.PIPE, text=True, check=True, cwd=ROOT).stdout
    return source


def sources(url: str) -> dict[Path, str]:
    document = httpx.get(f"{url}/openapi.json", trust_env=False).json()
    # The methods come first, since they name the schemas that have no name.
    files = {"_operations.py": operations_source(document), "models.py": models_source(document)}
    return {PACKAGE / name: formatted(name, source) for name, source in files.items()}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, serving(Path(home)) as url:
        for path, source in sources(url).items():
            path.write_text(source, encoding="utf-8")
