import asyncio
from pathlib import Path
from typing import Annotated
from urllib.parse import unquote

import agents
import pydantic_ai
import pytest
from langchain_core.runnables import RunnableConfig
from langchain_core.tools import BaseTool, StructuredTool, Tool
from langgraph.prebuilt import InjectedState, ToolRuntime
from langgraph.types import Command, interrupt
from pydantic import AfterValidator

from agent_loops import AsyncLangGraph, LangGraph, OpenAIAgents, PydanticAI
from permit_ledger import NoEffect, Problem, Refused, current_call, langgraph, openai_agents

DESCRIBE = {"read": {"operation": "read", "resource": "path"}, "send": {"operation": "send", "resource": "to"}}
ANN, EVE = ("send", {"to": "ann@example.com"}), ("send", {"to": "eve@elsewhere.test"})
each_framework = pytest.mark.parametrize("Loop", [LangGraph, AsyncLangGraph, OpenAIAgents, PydanticAI])


@pytest.fixture(autouse=True)
def card(desk, folder):
    """Mail to anyone but Ann needs a person."""
    desk.grant(
        id=f"{desk.subject}-mail",
        tools=["send"],
        operations=["send"],
        scope={"emails": ["ann@example.com"]},
        otherwise="review",
    )
    desk.grant(tools=["read"], operations=["read"], scope={"paths": [f"{folder}/**"]}, limit={"bytes": 1000})


@pytest.fixture
def sent():
    return []


@pytest.fixture
def send(sent):
    def send(to: str, cc: str | None = None) -> str:
        """Sends."""
        sent.append(to)
        return f"sent as {current_call().id}"

    return send


@each_framework
def test_a_tool_runs_on_the_real_path_and_a_refusal_reaches_the_model(Loop, permit, desk, folder):
    def read(path: Annotated[str, AfterValidator(lambda text: unquote(text))], times: int = 1) -> str:
        """Reads."""
        return path * times

    (folder / "link").symlink_to("file")
    results, paused = Loop(permit, [Loop.tool(read)], describe=DESCRIBE, cwd=folder).start(
        ("read", {"path": "link"}),
        ("read", {"path": "%2e%2e/secret"}),
        ("read", {"path": "large", "times": 1000}),
        ("read", {"times": "no path"}),
    )
    assert (results[0], paused) == (f"{folder}/file", False)
    assert results[1].startswith("scope_mismatch")
    assert results[2].startswith("The result is withheld")
    assert sorted(desk.states()) == ["denied", "succeeded", "succeeded"]


@each_framework
def test_a_review_pauses_the_run_which_resumes_once(Loop, permit, desk, send, sent):
    loop = Loop(permit, [Loop.tool(send)], describe=DESCRIBE)
    assert loop.start(ANN, EVE)[1]
    assert sent == ["ann@example.com"]

    call = desk.review()["id"]
    desk.rule("approve")
    results, paused = loop.resume()
    assert (results[1], paused) == (f"sent as {call}", False)
    assert sent == ["ann@example.com", "eve@elsewhere.test"]
    assert desk.states() == ["succeeded", "succeeded"]


@each_framework
def test_resuming_is_no_approval(Loop, permit, send, sent):
    loop = Loop(permit, [Loop.tool(send)], describe=DESCRIBE)
    loop.start(EVE)
    results, paused = loop.resume()
    # That SDK does not pause twice for one call.
    assert results[0].startswith("approval_required") if Loop is OpenAIAgents else paused
    assert sent == []


@each_framework
def test_a_rejection_reaches_the_model(Loop, permit, desk, send, sent):
    loop = Loop(permit, [Loop.tool(send)], describe=DESCRIBE)
    loop.start(EVE)
    desk.rule("reject")
    results, paused = loop.resume()
    assert (results[0].partition(":")[0], paused, sent) == ("approval_rejected", False, [])


@each_framework
def test_without_a_pause_the_model_hears_of_the_review(Loop, permit, send):
    results, paused = Loop(permit, [Loop.tool(send)], describe=DESCRIBE, pause=False).start(EVE)
    assert (results[0].partition(":")[0], paused) == ("approval_required", False)


@pytest.mark.parametrize("Loop", [AsyncLangGraph, OpenAIAgents, PydanticAI])
@pytest.mark.parametrize(("kind", "state"), [(RuntimeError, "unknown"), (NoEffect, "failed")])
def test_an_error_that_the_framework_turns_into_text_is_still_recorded(Loop, kind, state, permit, desk):
    class Failure(pydantic_ai.ModelRetry, kind):
        pass

    async def send(to: str) -> str:
        """Sends."""
        raise Failure("No mail today")

    options = {"failure_error_function": lambda _, error: str(error)} if Loop is OpenAIAgents else {}
    results, _ = Loop(permit, [Loop.tool(send, **options)], describe=DESCRIBE).start(ANN)
    assert "No mail today" in results[0]
    assert desk.states() == [state]


class TestLangGraph:
    def test_the_pause_says_what_waits(self, permit, desk, send):
        loop = LangGraph(permit, [send], describe=DESCRIBE)
        loop.start(EVE)
        review = loop.state["__interrupt__"][0].value
        assert (review["call"], review["tool"], review["args"]) == (desk.review()["id"], *EVE)
        assert loop.resume(Command(resume=True))[1]
        desk.approver.approve(review["call"], {"digest": review["digest"]})
        assert loop.resume(Command(resume=True)) == ({0: f"sent as {review['call']}"}, False)

    def test_what_langgraph_injects_reaches_the_tool_and_is_not_judged(self, permit, folder):
        def read(path: Path, state: Annotated[dict, InjectedState], runtime: ToolRuntime, config: RunnableConfig):
            """Reads."""
            return f"{path.name} {len(state['messages'])} {runtime.tool_call_id} {config['configurable']['thread_id']}"

        loop = LangGraph(permit, [read], describe=DESCRIBE, cwd=folder)
        assert loop.start(("read", {"path": "a"})) == ({0: "a 2 0 1"}, False)

    def test_a_read_beside_a_paused_call_is_read_again(self, permit, desk, folder, send):
        read = StructuredTool.from_function(lambda path: "text", name="read", description="Reads")
        loop = LangGraph(permit, [read, send], describe=DESCRIBE, cwd=folder)
        loop.start(("read", {"path": "a"}), EVE)
        desk.rule("approve")
        assert loop.resume()[0][0] == "text"

    def test_a_tool_can_pause_for_itself(self, permit, desk):
        def send(to: str) -> str:
            """Sends."""
            return interrupt("Sure?")

        loop = LangGraph(permit, [send], describe=DESCRIBE)
        assert loop.start(ANN)[1]
        assert loop.resume(Command(resume="yes")) == ({0: "yes"}, False)
        assert desk.states() == ["failed", "succeeded"]

    def test_every_kind_of_tool_is_guarded_also_outside_a_graph(self, permit, folder):
        class Read(BaseTool):
            name: str = "read"
            description: str = "Reads"

            def _run(self, path: str, run_manager=None):
                return path

        schema = {"type": "object", "properties": {"path": {"type": "string"}}}
        by_schema = StructuredTool(name="read", description="Reads", args_schema=schema, func=lambda path: path)
        by_position = Tool("read", lambda text: text, "Reads")
        for tool, name in [(Read(), "path"), (by_schema, "path"), (by_position, "tool_input")]:
            describe = {"read": {"operation": "read", "resource": name}}
            [guarded] = langgraph.guard_tools(permit, [tool], describe=describe, cwd=folder)
            assert guarded.invoke({name: "a"}) == asyncio.run(guarded.ainvoke({name: "a"})) == f"{folder}/a"
            with pytest.raises(Refused, match="scope_mismatch"):
                guarded.invoke({name: "../a"})
            assert tool.invoke({name: "../a"}) == "../a"


class TestOpenAIAgents:
    def test_a_tools_own_rule_for_approval_still_holds(self, permit, desk):
        async def rule(context, args, call_id):
            return args["urgent"]

        @agents.function_tool(needs_approval=rule)
        def send(context: agents.RunContextWrapper, to: str, urgent: bool) -> str:
            return type(context).__name__

        loop = OpenAIAgents(permit, [send], describe=DESCRIBE)
        assert loop.start(("send", ANN[1] | {"urgent": True})) == ({}, True)
        assert loop.start(("send", ANN[1] | {"urgent": False})) == ({0: "ToolContext"}, False)
        assert desk.states() == ["succeeded"]

    def test_a_permission_that_is_not_used_is_given_back(self, permit, desk, send, sent):
        refuse = agents.tool_input_guardrail(lambda _: agents.ToolGuardrailFunctionOutput.reject_content("No"))
        tool = agents.function_tool(send, tool_input_guardrails=[refuse])
        assert OpenAIAgents(permit, [tool], describe=DESCRIBE).start(ANN) == ({0: "No"}, False)
        assert (sent, desk.states()) == ([], ["failed"])

    def test_a_tool_that_was_built_by_hand_gets_the_judged_json(self, permit, folder):
        async def invoke(context, text):
            return text

        tool = agents.FunctionTool("read", "Reads", {"type": "object", "properties": {}}, invoke)
        results, _ = OpenAIAgents(permit, [tool], describe=DESCRIBE, cwd=folder).start(("read", {"path": "a"}))
        assert results == {0: f'{{"path": "{folder}/a"}}'}

    def test_a_tool_in_a_namespace_has_rights_of_its_own(self, permit, desk, send):
        tools = agents.tool_namespace(name="crm", description="CRM", tools=[agents.function_tool(send)])
        [guarded] = openai_agents.guard_tools(permit, tools, describe={"crm.send": DESCRIBE["send"]})
        assert asyncio.run(guarded.needs_approval(None, ANN[1], "0")) is False
        assert [(call["tool"], call["reason"]) for call in desk.calls()] == [("crm.send", "tool_not_allowed")]

    def test_a_tool_that_runs_elsewhere_is_an_error(self, permit):
        for tool in [agents.WebSearchTool(), agents.Agent("Helper").as_tool("helper", "Helps")]:
            with pytest.raises(Problem, match="Leave it out"):
                openai_agents.guard_tools(permit, [tool])


def test_a_deferred_call_of_pydantic_ai_says_what_waits(permit, desk, send):
    loop = PydanticAI(permit, pydantic_ai.FunctionToolset([send]), describe=DESCRIBE)
    loop.start(EVE)
    review = loop.result.output.metadata["0"]
    assert (review["call"], review["tool"], review["args"]) == (desk.review()["id"], *EVE)
