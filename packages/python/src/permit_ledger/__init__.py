"""Checks each tool call of an AI agent with a Permit Ledger server before it runs."""

from ._client import AsyncPermit, Permit, connect
from ._errors import NoEffect, Problem, Refused, Withheld
from ._guard import Description
from ._options import Options, using
from ._permission import CurrentCall, current_call
from ._task import Task

__all__ = [
    "AsyncPermit",
    "CurrentCall",
    "Description",
    "NoEffect",
    "Options",
    "Permit",
    "Problem",
    "Refused",
    "Task",
    "Withheld",
    "connect",
    "current_call",
    "using",
]
