"""The built server, for the generator, the tests and the benchmark."""

import json
import os
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

ROOT = Path(__file__).parents[3]


def _start(home: Path, *arguments: str) -> subprocess.Popen[bytes]:
    inherited = {name: value for name, value in os.environ.items() if not name.startswith(("PERMIT_", "XDG_"))}
    env = inherited | {"HOME": str(home), "PERMIT_DATA": str(home / "data")}
    return subprocess.Popen(["node", ROOT / "dist/cli.js", "--json", *arguments], env=env, stdout=subprocess.PIPE)


def _first_line(process: subprocess.Popen[bytes]) -> Any:
    assert process.stdout is not None
    return json.loads(process.stdout.readline())


def create_key(home: Path, kind: str) -> str:
    with _start(home, "keys", "create", kind, "--as", kind) as process:
        return str(_first_line(process)["key"])


@contextmanager
def serving(home: Path) -> Iterator[str]:
    """Serves a ledger that lies in `home`, on a free loopback port. Gives its URL."""
    with _start(home, "serve", "--port", "0") as process:
        try:
            yield _first_line(process)["url"]
        finally:
            process.terminate()
