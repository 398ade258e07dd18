import asyncio
import json
import subprocess
import sys
import time

import pytest
from opentelemetry import trace
from opentelemetry.sdk.trace import TracerProvider
from opentelemetry.sdk.trace.export import SimpleSpanProcessor
from opentelemetry.sdk.trace.export.in_memory_span_exporter import InMemorySpanExporter

import generate
from permit_ledger import Problem, Refused, connect
from stand_ins import listening

LATE = {"decision": "allow", "reason": "allowed", "message": "", "call": "c", "run_by": "2020-01-01T00:00:00Z"}


def test_the_generated_code_is_up_to_date(permit, ledger):
    for path, source in generate.sources(ledger[0]).items():
        assert path.read_text(encoding="utf-8") == source, "Run: infra/python.sh generate"


def test_each_operation_is_a_method_to_call_or_to_await(permit, desk):
    card = {"subject": desk.subject, "tools": ["job"], "operations": ["read"], "scope": {}, "ttl": "1h"}
    [granted] = permit.grant([{**card, "id": f"a/b?{desk.subject}", "limit": {"calls": 2}}])

    async def main():
        answer = await permit.aio.decide({"tool": "job", "operation": "read"})
        await permit.aio.report(answer["call"], {"status": "succeeded"})
        return await permit.aio.list_calls(subject=desk.subject, flagged=False, after=None)

    assert [call["state"] for call in asyncio.run(main())["items"]] == ["succeeded"]
    assert permit.revoke_card(granted["id"])["changed"]
    assert permit.run({"tool": "job"})["decision"] == "deny"
    with pytest.raises(Problem) as raised:
        permit.grant({**card, "limit": {"calls": "many"}})
    assert (raised.value.code, raised.value.status, raised.value.path) == ("invalid_request", 400, ("limit", "calls"))
    with pytest.raises(Problem, match="id: must be"):
        permit.revoke_card("..")


def test_connect_says_what_is_missing_or_wrong(ledger, monkeypatch):
    url, key = ledger
    monkeypatch.delenv("PERMIT_URL", raising=False)
    monkeypatch.delenv("PERMIT_KEY", raising=False)
    for options, message in [
        ({}, "PERMIT_URL"),
        ({"url": url}, "PERMIT_KEY"),
        ({"url": url.removeprefix("http://"), "key": key}, "must start with http"),
        ({"url": url, "key": key, "deadline": 10}, "deadline: must be a duration"),
        ({"url": url, "key": key, "tenant": "other"}, "for the tenant default, not other"),
        ({"url": url, "key": f"“{key}”", "tenant": "default"}, "Copy it again"),
    ]:
        with pytest.raises(Problem, match=message):
            connect(**options)
    with connect(f"{url}/", key=lambda: f"{key}\r\n") as permit:
        assert permit.whoami()["kinds"] == ["admin"]


def test_the_key_goes_to_no_proxy_of_the_environment(ledger, monkeypatch):
    with listening(lambda *_: (502, b"")) as proxy:
        monkeypatch.setenv("http_proxy", proxy)
        monkeypatch.setenv("no_proxy", "")
        with connect(ledger[0], key=ledger[1]) as permit:
            assert permit.whoami()["tenant"] == "default"


@pytest.mark.parametrize("awaited", [False, True])
@pytest.mark.parametrize(
    "handle",
    [
        pytest.param(lambda *_: time.sleep(0.3), id="is silent"),
        pytest.param(lambda *_: (503, b'{"code":"unavailable","detail":"Down."}'), id="cannot record"),
        pytest.param(lambda *_: (200, b"<html>"), id="is a web page"),
        pytest.param(lambda *_: (200, b'{"ok":true}'), id="is not a ledger"),
        pytest.param(lambda *_: (200, json.dumps(LATE).encode()), id="gives a permission that has ended"),
    ],
)
def test_the_tool_never_runs_if_the_server(handle, awaited):
    def tool(path):
        pytest.fail("It ran")

    async def async_tool(path):
        tool(path)

    with listening(handle) as url, connect(url, key="key", deadline="100ms") as permit:
        guard = permit.guard("fs.read", operation="read", resource="path")
        with pytest.raises(Problem) as raised:
            asyncio.run(guard(async_tool)("/a")) if awaited else guard(tool)("/a")
    assert raised.value.code == "unavailable"


def test_a_decision_is_a_span_without_the_payload_and_the_ledger_keeps_its_trace(permit, desk):
    exporter, provider = InMemorySpanExporter(), TracerProvider()
    provider.add_span_processor(SimpleSpanProcessor(exporter))
    trace.set_tracer_provider(provider)
    read = permit.guard("fs.read", operation="read", resource="path")(lambda path: "")
    with trace.get_tracer("app").start_as_current_span("turn") as turn, pytest.raises(Refused) as raised:
        read("/private/name")
    span, _ = exporter.get_finished_spans()
    assert (span.name, span.parent.span_id) == ("permit.decide", turn.context.span_id)
    assert dict(span.attributes) == {
        "permit.tool": "fs.read",
        "permit.subject": desk.subject,
        "permit.call": raised.value.call,
        "permit.decision": "deny",
        "permit.reason": "no_card",
    }
    assert "private" not in span.to_json()
    assert permit.get_call(raised.value.call)["trace"] == f"{turn.context.trace_id:032x}"


def test_importing_the_client_loads_no_framework():
    program = "import sys, permit_ledger; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"agents", "langgraph", "pydantic_ai", "pydantic", "opentelemetry", "asyncio"} & set(loaded)


def test_a_burst_waits_its_turn_for_longer_than_the_deadline():
    def slowly(*_):
        time.sleep(0.1)
        return 200, json.dumps(LATE).encode()

    async def burst(permit):
        return await asyncio.gather(*(permit.aio.decide({"tool": "a", "resource": "a:1"}) for _ in range(80)))

    with listening(slowly) as url, connect(url, key="key", deadline="2s") as permit:
        assert asyncio.run(burst(permit)) == [LATE] * 80
