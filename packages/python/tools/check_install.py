"""Installs the client as a user would, from a wheel and from git, and guards a tool with each against a real server."""

import os
import subprocess
import tempfile
import venv
from pathlib import Path

from server import ROOT, create_key, serving

PROGRAM = """
from permit_ledger import Refused, connect

permit = connect(subject="reader")
scope, limit = {"paths": ["/logs/*"]}, {"calls": 9}
permit.grant(dict(subject="reader", tools=["fs.read"], operations=["read"], scope=scope, limit=limit, ttl="1h"))
read = permit.guard("fs.read", operation="read", resource="path")(lambda path: "allowed")
try:
    print(read("/logs/a"))
    read("/elsewhere")
except Refused as refused:
    print(refused.reason)
"""


def run(*command: str | Path, **variables: str) -> str:
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    return subprocess.check_output(command, env=env | variables, text=True)


def check(home: Path, kind: str, **variables: str) -> None:
    venv.create(home / kind, with_pip=True)
    python = home / kind / "bin/python"
    source = f"git+{ROOT.as_uri()}#subdirectory=packages/python"
    if kind == "wheel":
        run(python, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", home, ROOT / "packages/python")
        source = str(next(home.glob("*.whl")))
    run(python, "-m", "pip", "install", source)
    output = run(python, "-c", PROGRAM, **variables)
    assert output.split() == ["allowed", "scope_mismatch"], output
    print(f"Installed the Python client from {kind}: it guards a tool.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        key = create_key(Path(folder), "admin")
        with serving(Path(folder)) as url:
            for kind in ("wheel", "git"):
                check(Path(folder), kind, PERMIT_URL=url, PERMIT_KEY=key)
