"""What the guard does with Python's own functions, values and tasks."""

import asyncio
import inspect
import os
import pickle
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from functools import wraps
from pathlib import Path

import httpx
import pytest
from pydantic import BaseModel, Field, computed_field

from permit_ledger import Problem, Refused, Withheld, connect, current_call, using
from stand_ins import forward, listening


@pytest.fixture
def files(desk, folder):
    """A folder that may be read and written, with a link that stays inside and one that leads out."""
    (folder / "in").mkdir()
    (folder / "in/near").symlink_to("file")
    (folder / "in/far").symlink_to("../secret")
    desk.grant(tools=["fs", desk.subject], operations=["read", "write"], scope={"paths": [f"{folder}/in/**"]})
    return folder / "in"


@pytest.fixture
def job(permit, desk):
    desk.grant(tools=["job"], operations=["read"], scope={}, limit={"calls": 20, "bytes": 100})
    desk.grant(id=f"{desk.subject}-execute", tools=["job"], operations=["execute"], scope={})
    return lambda operation="execute", **more: permit.guard("job", operation=operation, **more)


def test_a_function_keeps_its_signature_and_the_types_of_its_arguments(permit, files):
    def copy(source: Path, /, *targets: str, mode: str = "w", **more):
        """Copies."""
        return source, targets, mode, more

    guarded = permit.guard("fs", operation="write", resource=["source", "targets"])(copy)
    assert (inspect.signature(guarded), guarded.__doc__) == (inspect.signature(copy), "Copies.")
    more = {"on": date(2027, 1, 1), "sum": Decimal("1.50"), "big": 2**64, "raw": b"\xff", "tags": {"a", "b"}}
    assert guarded(files / "near", f"{files}/near", **more) == (files / "file", (f"{files}/file",), "w", more)


def test_a_default_is_judged(permit, files):
    @permit.guard("fs", operation="read", resource="path")
    def read(path=files / "far"):
        pytest.fail("It ran")

    with pytest.raises(Refused, match="scope_mismatch"):
        read()


def test_paths_are_resolved_inside_models_and_an_unset_argument_is_left_out(permit, desk, folder):
    class Source(BaseModel, frozen=True):
        path: Path = Field(alias="from", exclude=True)
        note: str | None = None

    @dataclass(frozen=True)
    class Batch:
        sources: list[Source]

    def fields(**properties):
        return {"type": "object", "properties": properties}

    sources = {"type": "array", "items": fields(**{"from": {"type": "string"}, "note": {"type": "string"}})}
    tool = {"name": desk.subject, "effect": "read", "facts": {"batch.sources.from": "path"}}
    permit.apply_catalog(
        {"tools": [tool | {"input": fields(batch=fields(sources=sources), limit={"type": "integer"})}]}
    )
    desk.grant(tools=[desk.subject], operations=["read"], scope={"paths": [f"{folder}/file"]})
    (folder / "link").symlink_to("file")

    @permit.guard(desk.subject)
    def read(batch, limit=None):
        return batch

    assert read(Batch([Source(**{"from": folder / "link"})])).sources[0].path == folder / "file"
    with pytest.raises(Refused, match="scope_mismatch"):
        read(Batch([Source(**{"from": folder / "other"})]))


def test_only_data_is_judged_and_the_rest_must_be_named(job, desk):
    lock = threading.Lock()

    class Service:
        @job(ignore="lock")
        def run(self, lock, extra=None):
            return self, lock

    service = Service()
    assert service.run(lock) == (service, lock)
    loop = []
    loop.append(loop)
    for extra in [lock, object(), iter([1]), loop, {1: "a", "1": "b"}, "\ud800"]:
        with pytest.raises(Problem, match="extra") as raised:
            service.run(lock, extra)
        assert raised.value.code == "invalid_request"
    assert desk.states() == ["succeeded"]


def test_arguments_that_change_while_the_ledger_decides_do_not_reach_the_tool(ledger, desk, job):
    lines = [1]

    def relay(request, body):
        lines.append(1000)
        return forward(ledger[0], request, body)

    with listening(relay) as url, connect(url, key=ledger[1], subject=desk.subject) as permit:
        assert permit.guard("job", operation="execute")(lambda lines: lines)(lines) == [1]


def test_a_resource_usage_and_measure_can_be_functions(permit, desk):
    desk.grant(tools=["pay"], operations=["send"], scope={"resources": ["account:7"]}, limit={"amount": 10})

    @permit.guard(
        "pay",
        operation="send",
        resource=lambda args: f"account:{args['to']}",
        usage=lambda args: {"amount": args["amount"]},
        measure=lambda result: {"amount": result["paid"]},
    )
    def pay(to, amount):
        return {"paid": amount + 1, "to": current_call().resources}

    assert pay(7, Decimal("2.5"))["to"] == ["account:7"]
    assert desk.used()["amount"] == 3.5
    with pytest.raises(Refused, match="limit_exceeded") as raised:
        pay(7, Decimal("1E+1"))
    assert pickle.loads(pickle.dumps(raised.value)).answer["remaining"]["amount"] == 6.5


def test_a_result_is_measured_whatever_its_type(job, desk):
    class Plain:
        def __init__(self):
            self.raw = b"12345"

    assert job("read")(lambda: b"123")() == b"123"
    job("read")(Plain)()
    assert desk.used()["bytes"] == 3 + len('{"raw":""}') + 5
    with pytest.raises(Withheld, match="could not be measured"):
        job("read")(lambda: {"rows": map(str, [1])})()


def test_text_that_is_in_no_declared_field_is_measured_too(job):
    class Page(BaseModel):
        @computed_field
        def text(self) -> str:
            return "a" * 100

    for result in [Page(), ValueError("a" * 101)]:
        with pytest.raises(Withheld, match="larger than the card allows"):
            job("read")([result].copy)()


def test_an_error_in_measuring_does_not_quote_the_withheld_result(job):
    with pytest.raises(Withheld) as raised:
        job("read", measure=lambda result: {"bytes": int(result)})(lambda: "hunter2")()
    assert "hunter2" not in str(raised.value)
    assert "hunter2" in str(raised.value.__cause__)


@pytest.mark.parametrize("decorated", [False, True])
@pytest.mark.parametrize("awaited", [False, True])
def test_a_generator_streams_unless_it_is_a_read(job, desk, awaited, decorated):
    def items(text):
        yield text
        yield current_call().id[:1]

    async def async_items(text):
        for item in items(text):
            yield item

    def states_during(operation, text):
        tool = async_items if awaited else items
        guarded = job(operation)(wraps(tool)(lambda text: tool(text)) if decorated else tool)

        async def consume():
            return [desk.states()[-1] async for _ in guarded(text)]

        return asyncio.run(consume()) if awaited else [desk.states()[-1] for _ in guarded(text)]

    assert states_during("execute", "a") == ["started", "started"]
    assert states_during("read", "a") == ["succeeded", "succeeded"]
    with pytest.raises(Withheld):
        states_during("read", "a" * 100)
    assert desk.used()["bytes"] == 2


def test_an_async_function_behind_a_plain_decorator_is_reported_after_it_ran(job, desk):
    async def tool():
        return desk.states()

    assert asyncio.run(job()(wraps(tool)(lambda: tool()))()) == ["started"]
    assert desk.states() == ["succeeded"]


@pytest.mark.parametrize(
    ("error", "state"),
    [(httpx.ReadTimeout("slow"), "unknown"), (KeyboardInterrupt(), "unknown"), (StopIteration(), "errored")],
)
def test_an_interruption_is_unknown(job, desk, error, state):
    @job()
    def tool():
        raise error

    with pytest.raises(type(error)):
        tool()
    assert desk.states() == [state]


def test_a_cancelled_tool_is_unknown(job, desk):
    async def main():
        started = asyncio.Event()

        @job()
        async def tool():
            started.set()
            await asyncio.sleep(60)

        task = asyncio.create_task(tool())
        await asyncio.wait_for(started.wait(), 30)
        return task

    assert asyncio.run(main()).cancelled()
    assert desk.states() == ["unknown"]


def test_a_call_that_is_cancelled_before_its_answer_is_given_back(ledger, desk, job):
    arrived, cancelled = threading.Event(), threading.Event()

    def relay(request, body):
        reply = forward(ledger[0], request, body)
        if arrived.is_set():
            return reply
        arrived.set()
        cancelled.wait(30)

    async def main(permit):
        async def tool():
            pytest.fail("It ran")

        task = asyncio.create_task(permit.guard("job", operation="execute", resource=lambda _: [])(tool)())
        await asyncio.to_thread(arrived.wait, 30)
        task.cancel()
        cancelled.set()

    with listening(relay) as url, connect(url, key=ledger[1], subject=desk.subject) as permit:
        asyncio.run(main(permit))
    assert desk.states() == ["failed"]


def test_threads_and_event_loops_share_a_client_and_get_exactly_the_limit(job):
    ran = []

    async def tool():
        ran.append(current_call().id)

    async def burst():
        await asyncio.gather(*(guarded() for _ in range(10)), return_exceptions=True)

    guarded = job("read")(tool)
    with ThreadPoolExecutor(2) as pool:
        list(pool.map(lambda _: asyncio.run(burst()), range(4)))
    assert len(set(ran)) == len(ran) == 20


def test_options_nest_and_those_of_a_guard_are_not_overridden(job, desk):
    inner = job()(lambda step: current_call().id)
    outer = job()(lambda: (current_call().id, inner(2)))
    with using(id=desk.subject):
        assert outer()[0] == desk.subject
    with using(subject="stranger"), using(cwd="/"):
        with pytest.raises(Refused, match="no_card"):
            outer()
        assert job(subject=desk.subject)(lambda: "ran")() == "ran"
    with pytest.raises(TypeError, match="'subjet' is not an option"):
        job(subjet="a")


def test_a_forked_child_has_connections_of_its_own(ledger, desk, job):
    program = """
import os
from permit_ledger import connect, current_call, using
permit = connect(subject=os.environ["SUBJECT"])
permit.whoami()
child = os.fork()
read = permit.guard("job", operation="read")(lambda: ids.append(current_call().id))
ids, wanted = [], [f"{os.getpid()}-{n}" for n in range(9)]
for id in wanted:
    with using(id=id):
        read()
assert ids == wanted and (child == 0 or os.wait()[1] == 0)
"""
    env = {"PERMIT_URL": ledger[0], "PERMIT_KEY": ledger[1], "SUBJECT": desk.subject}
    subprocess.run([sys.executable, "-c", program], env=os.environ | env, check=True)
    assert desk.states() == ["succeeded"] * 18
