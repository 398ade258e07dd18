"""A span for each decision. An application that has not imported OpenTelemetry has no tracer, and pays nothing."""

import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ._errors import Problem


def _has_tracer() -> bool:
    return "opentelemetry.trace" in sys.modules


def trace_headers() -> dict[str, str]:
    """Only `traceparent`: baggage is the application's own data."""
    if not _has_tracer():
        return {}
    from opentelemetry.trace.propagation.tracecontext import TraceContextTextMapPropagator

    headers: dict[str, str] = {}
    TraceContextTextMapPropagator().inject(headers)
    headers.pop("tracestate", None)
    return headers


def _attributes(source: Mapping[str, Any], *names: str) -> dict[str, str]:
    return {f"permit.{name}": source[name] for name in names if name in source}


@contextmanager
def decision_span(call: Mapping[str, Any]) -> Iterator[Callable[[Mapping[str, Any]], None]]:
    """Gives a function that takes the answer. Arguments, targets and messages may be private, and are left out."""
    if not _has_tracer():
        yield lambda answer: None
        return
    from opentelemetry import trace

    with trace.get_tracer("permit-ledger").start_as_current_span(
        "permit.decide",
        kind=trace.SpanKind.CLIENT,
        attributes=_attributes(call, "tool", "subject"),
        record_exception=False,
        set_status_on_exception=False,
    ) as span:
        try:
            yield lambda answer: span.set_attributes(_attributes(answer, "call", "decision", "reason", "card"))
        except Problem as problem:
            span.set_status(trace.StatusCode.ERROR)
            span.set_attribute("error.type", problem.code)
            raise
