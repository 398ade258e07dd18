from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .models import Answer


class Refused(Exception):
    """The ledger said no, or that a person must approve first. The tool did not run."""

    def __init__(self, answer: Answer) -> None:
        super().__init__(answer)
        self.answer = answer
        self.reason = answer["reason"]
        self.message = answer["message"]
        self.call = answer["call"]
        self.guardrail = answer.get("guardrail")

    def __str__(self) -> str:
        return f"{self.reason}: {self.message}"


class Withheld(Exception):
    """A read ran, but its result may not be delivered."""

    def __init__(self, call: str, why: str) -> None:
        super().__init__(call, why)
        self.call = call
        self.message = f"The result is withheld, because {why}"

    def __str__(self) -> str:
        return self.message


class Problem(Exception):
    """A request that the ledger would not or could not take. `status` is None unless a server answered."""

    def __init__(self, code: str, message: str, path: Sequence[str | int] = (), status: int | None = None) -> None:
        super().__init__(code, message, path, status)
        self.code = code
        self.message = message
        self.path = tuple(path)
        self.status = status

    def __str__(self) -> str:
        return self.message


class NoEffect(Exception):
    """For a tool to raise when it knows that nothing happened. What the call reserved is then given back."""


def invalid(reason: str, *path: str | int) -> Problem:
    field = "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in path).removeprefix(".")
    return Problem("invalid_request", f"{field}: {reason}" if field else reason, path)
