"""Runs the Python of the manual as it is written."""

import asyncio
import re

import pytest
import yaml
from agents.testing import ScriptedModel, assistant_message, function_call
from langchain_core.language_models.fake_chat_models import GenericFakeChatModel
from langchain_core.messages import AIMessage
from pydantic_ai.messages import ModelResponse, TextPart, ToolCallPart
from pydantic_ai.models.function import FunctionModel

from permit_ledger import using
from server import ROOT

MAIL = {"to": "eve@elsewhere.test", "text": "Notes"}


class ChatModel(GenericFakeChatModel):
    def bind_tools(self, *_, **__):
        return self


def langgraph_model():
    return ChatModel(
        messages=iter([AIMessage("", tool_calls=[{"id": "1", "name": "send_mail", "args": MAIL}]), "Done"])
    )


def agents_model():
    return ScriptedModel([[function_call("send_mail", MAIL, call_id="1")], [assistant_message("Done")]])


def pydantic_model():
    turns = iter([ToolCallPart("send_mail", MAIL), TextPart("Done")])
    return FunctionModel(lambda *_: ModelResponse([next(turns)]))


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.S)


@pytest.fixture(autouse=True)
def environment(ledger, subject, monkeypatch):
    monkeypatch.setenv("PERMIT_URL", ledger[0])
    monkeypatch.setenv("PERMIT_KEY", ledger[1])
    # `run_sync` leaves its event loop open.
    with using(subject=subject), asyncio.Runner():
        yield


@pytest.mark.parametrize(("index", "model"), list(enumerate([langgraph_model, agents_model, pydantic_model])))
def test_each_frameworks_example_pauses_and_then_sends(index, model, desk):
    page = "guides/frameworks-python.md"
    desk.grant(**yaml.safe_load(blocks(page, "yaml")[0]) | {"subject": desk.subject})
    common, *examples = blocks(page, "python")
    exec(common + examples[index], {"model": model(), "input": lambda _: desk.rule("approve")})
    assert [(call["state"], call["review"]["verdict"]) for call in desk.calls()] == [("succeeded", "approved")]


def test_the_reference_refuses_grants_and_revokes(capsys):
    first, *_, last = blocks("reference/python.md", "python")
    exec(first + last, {})
    assert capsys.readouterr().out.startswith("no_card")
