"""What the wrappers of the agent frameworks share."""

from collections.abc import Mapping
from typing import Any

from ._errors import Problem, Refused, Withheld
from ._guard import Action

NOT_RUN = (Refused, Problem)


def text_for_model(error: Refused | Problem | Withheld) -> str:
    if isinstance(error, Problem):
        return f"This call could not be checked, so it has not run: {error}"
    return str(error)


def is_review(error: BaseException) -> bool:
    return isinstance(error, Refused) and error.answer["decision"] == "review"


def review_of(error: Any, action: Action) -> dict[str, Any]:
    """What a paused run tells the application: the ledger's answer, with the tool and its arguments."""
    return {**error.answer, "tool": action.call["tool"], "args": action.call["args"]}


def defaults_in(properties: Mapping[str, Any]) -> dict[str, Any]:
    """The default of each property of a JSON Schema that has one."""
    return {name: it["default"] for name, it in properties.items() if isinstance(it, dict) and "default" in it}
