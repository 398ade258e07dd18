"""What the Python client costs beyond httpx: for a guarded call, and for its import."""

import asyncio
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import httpx

from permit_ledger import connect
from server import create_key, serving

ROUNDS, CALLS = 21, 20


def processor_time() -> float:
    """Of this process and its finished children. It leaves out the server, whose wait hides what a client costs."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


CLOCKS = {"elapsed": time.perf_counter, "processor time": processor_time}


def compare(title: str, ours: Callable[[], object], bare: Callable[[], object], count: int, aim: str) -> None:
    """The two take turns, so that a busy machine slows both. The first round only warms them up."""

    def measure(work: Callable[[], object]) -> list[float]:
        starts = [clock() for clock in CLOCKS.values()]
        work()
        return [1000 * (clock() - start) / count for clock, start in zip(CLOCKS.values(), starts, strict=True)]

    rounds = [(measure(ours), measure(bare)) for _ in range(ROUNDS + 1)][1:]
    print(f"{title} (aim: {aim})")
    for index, name in enumerate(CLOCKS):
        pairs = [(first[index], second[index]) for first, second in rounds]
        a, b = map(statistics.median, zip(*pairs, strict=True))
        print(f"  {name}: {a:.2f} ms, against {b:.2f} ms for httpx: {statistics.median(a / b for a, b in pairs):.2f}x")


def compare_calls(url: str, key: str, path: str) -> None:
    permit = connect(url, key=key, subject="reader")
    scope, limit = {"paths": [path]}, {"calls": 10**9}
    permit.grant(dict(subject="reader", tools=["fs.read"], operations=["read"], scope=scope, limit=limit, ttl="1h"))
    guard = permit.guard("fs.read", operation="read", resource="path")
    call = {"subject": "reader", "tool": "fs.read", "operation": "read", "resource": path, "args": {"path": path}}
    outcome = {"status": "succeeded", "usage": {"bytes": 4}}
    options = {"base_url": url, "headers": {"authorization": f"Bearer {key}"}, "trust_env": False}
    client, async_client = httpx.Client(**options), httpx.AsyncClient(**options)

    @guard
    def read(path: str) -> str:
        return "text"

    @guard
    async def read_async(path: str) -> str:
        return "text"

    def bare() -> None:
        for _ in range(CALLS):
            answer = client.post("/v1/calls", json=call).json()
            assert client.post(f"/v1/calls/{answer['call']}/outcome", json=outcome).json()["deliver"]

    async def bare_async() -> None:
        for _ in range(CALLS):
            answer = (await async_client.post("/v1/calls", json=call)).json()
            assert (await async_client.post(f"/v1/calls/{answer['call']}/outcome", json=outcome)).json()["deliver"]

    async def guarded_async() -> None:
        for _ in range(CALLS):
            await read_async(path)

    compare("A guarded call", lambda: [read(path) for _ in range(CALLS)], bare, CALLS, "1.3x")
    with asyncio.Runner() as loop:
        compare("The same, awaited", lambda: loop.run(guarded_async()), lambda: loop.run(bare_async()), CALLS, "1.3x")


def importing(module: str) -> Callable[[], object]:
    return lambda: subprocess.run([sys.executable, "-c", f"import {module}"], check=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder).resolve()
        admin = create_key(home, "admin")
        with serving(home) as server:
            compare_calls(server, admin, f"{home}/logs/app.json")
    compare("Starting Python and importing the client", importing("permit_ledger"), importing("httpx"), 1, "2x")
