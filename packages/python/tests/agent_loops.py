"""Each framework's real loop, with a model that makes the calls it is given in one turn and then ends.

`start` and `resume` give the text of each call's result so far by its index, and whether the run is paused.
"""

import asyncio
import json

import agents
import pydantic_ai
from agents.testing import ScriptedModel, assistant_message, function_call
from langchain_core.messages import AIMessage, ToolMessage
from langchain_core.tools import tool as langchain_tool
from langgraph.checkpoint.memory import InMemorySaver
from langgraph.graph import START, MessagesState, StateGraph
from langgraph.prebuilt import ToolNode
from pydantic_ai.messages import ModelResponse, RetryPromptPart, TextPart, ToolCallPart, ToolReturnPart
from pydantic_ai.models.function import FunctionModel

from permit_ledger import langgraph, openai_agents
from permit_ledger import pydantic_ai as guarded_pydantic_ai


class LangGraph:
    tool = staticmethod(langchain_tool)

    def __init__(self, permit, tools, **options):
        self.tools = langgraph.guard_tools(permit, tools, **options)
        self.config = {"configurable": {"thread_id": "1"}}

    def start(self, *calls):
        asked = [{"id": str(index), "name": name, "args": args} for index, (name, args) in enumerate(calls)]
        graph = StateGraph(MessagesState)
        graph.add_node("model", lambda _: {"messages": [AIMessage("", tool_calls=asked)]})
        graph.add_node("tools", ToolNode(self.tools, handle_tool_errors=True))
        self.graph = graph.add_edge(START, "model").add_edge("model", "tools").compile(InMemorySaver())
        return self.resume({"messages": [("user", "Go")]})

    def invoke(self, given):
        return self.graph.invoke(given, self.config)

    def resume(self, given=None):
        self.state = self.invoke(given)
        results = {int(it.tool_call_id): it.content for it in self.state["messages"] if isinstance(it, ToolMessage)}
        return results, "__interrupt__" in self.state


class AsyncLangGraph(LangGraph):
    def invoke(self, given):
        return asyncio.run(self.graph.ainvoke(given, self.config))


class OpenAIAgents:
    tool = staticmethod(agents.function_tool)

    def __init__(self, permit, tools, **options):
        self.tools = openai_agents.guard_tools(permit, tools, **options)

    def start(self, *calls):
        asked = [function_call(name, json.dumps(args), call_id=str(index)) for index, (name, args) in enumerate(calls)]
        self.agent = agents.Agent(
            "Assistant", model=ScriptedModel([asked, [assistant_message("Done")]]), tools=self.tools
        )
        return self.run("Go")

    def resume(self):
        state = asyncio.run(agents.RunState.from_string(self.agent, self.result.to_state().to_string()))
        for item in state.get_interruptions():
            state.approve(item)
        return self.run(state)

    def run(self, given):
        self.result = asyncio.run(agents.Runner.run(self.agent, given))
        outputs = [item for item in self.result.to_input_list() if item.get("type") == "function_call_output"]
        return {int(item["call_id"]): item["output"] for item in outputs}, bool(self.result.interruptions)


class PydanticAI:
    tool = staticmethod(pydantic_ai.Tool)

    def __init__(self, permit, tools, **options):
        self.toolset = guarded_pydantic_ai.guard_tools(permit, tools, **options)

    def start(self, *calls):
        asked = [ToolCallPart(name, args, str(index)) for index, (name, args) in enumerate(calls)]
        model = FunctionModel(lambda messages, _: ModelResponse(asked if len(messages) == 1 else [TextPart("Done")]))
        output = [str, pydantic_ai.DeferredToolRequests]
        self.agent = pydantic_ai.Agent(model, toolsets=[self.toolset], output_type=output)
        return self.run(user_prompt="Go")

    def resume(self):
        results = self.result.output.build_results(approve_all=True)
        return self.run(message_history=self.result.all_messages(), deferred_tool_results=results)

    def run(self, **given):
        self.result = asyncio.run(self.agent.run(**given))
        parts = [part for message in self.result.all_messages() for part in message.parts]
        results = [part for part in parts if isinstance(part, ToolReturnPart | RetryPromptPart)]
        return {int(part.tool_call_id): str(part.content) for part in results}, self.result.output != "Done"
