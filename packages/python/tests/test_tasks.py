"""Tasks that are opened from a prompt, sessions, and the guardrails that look back over them."""

import asyncio

import pytest

from permit_ledger import Problem, Refused, connect, using
from server import create_key


@pytest.fixture(scope="module")
def keys(home):
    return {"key": create_key(home, "executor"), "issuer_key": create_key(home, "issuer")}


@pytest.fixture
def worker(ledger, keys, desk):
    desk.grant(tools=["send"], operations=["send"], scope={"requested": ["emails"]})
    with connect(ledger[0], **keys) as client:
        yield client


def test_a_task_covers_what_its_prompt_names_until_its_block_ends(worker, desk):
    send = worker.guard("send", operation="send", resource="to")(lambda to: "sent")
    with worker.task("写信给 ann@example.com \ud83d", subject=desk.subject) as task:
        assert send("ann@example.com") == "sent"
        with pytest.raises(Refused, match="scope_mismatch"):
            send("eve@example.com")
    with pytest.raises(Refused, match="identity_unknown"):
        send("ann@example.com")
    with using(task=task.id, subject=desk.subject), pytest.raises(Refused, match="task_closed"):
        send("ann@example.com")


def test_each_coroutine_has_its_own_task(worker, desk):
    @worker.guard("send", operation="send", resource="to")
    async def send(to):
        return to

    async def serve(to):
        async with await worker.aio.task(f"Write to {to}"):
            return await send(to)

    async def main():
        return await asyncio.gather(serve("ann@example.com"), serve("bob@example.com"))

    with using(subject=desk.subject):
        assert asyncio.run(main()) == ["ann@example.com", "bob@example.com"]


def test_an_executors_key_opens_no_task(ledger, keys):
    with connect(ledger[0], key=keys["key"]) as permit, pytest.raises(Problem, match="PERMIT_ISSUER_KEY"):
        permit.task("Hello", subject="assistant")


def test_a_guardrail_holds_through_a_link_and_within_one_session(permit, desk, folder):
    (folder / "private").symlink_to("real")
    desk.grant(tools=["read", "post"], operations=["read", "publish"], scope={"paths": [f"{folder}/**"]})
    after = [{"targets": {"paths": [f"{folder}/private/**"]}}]
    when = {"subjects": [desk.subject], "tools": ["post"], "after": after}
    permit.apply_catalog({"guardrail": desk.subject, "when": when, "then": "deny"})
    read = permit.guard("read", operation="read", resource="path")(lambda path: "")
    post = permit.guard("post", operation="publish", resource="path")(lambda path: "posted")
    with using(session="first"):
        read(folder / "real/notes")
        with pytest.raises(Refused) as raised:
            post(folder / "page")
    assert raised.value.guardrail == desk.subject
    with using(session="second"):
        assert post(folder / "page") == "posted"
