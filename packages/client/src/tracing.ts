// A span for each decision, where the application has a tracer.

import type { Span, TracerProvider } from '@opentelemetry/api';
import { type Answer, type Call, Problem, readTraceparent } from '@permit/contracts';

/** Every 1.x copy of `@opentelemetry/api` keeps the application's provider here. So we need no copy of our own. */
const REGISTRY = Symbol.for('opentelemetry.js.api.1');
const SPAN_KIND_CLIENT = 2;
const STATUS_ERROR = 2;

function traceparentOf(span: Span): string | undefined {
  const { traceId, spanId, traceFlags } = span.spanContext();
  return readTraceparent(`00-${traceId}-${spanId}-${traceFlags.toString(16).padStart(2, '0')}`);
}

/** Runs `decide` on the call, with the span's `traceparent` unless it has its own. The span holds no argument, target or message. */
export function traced<Result extends { answer: Answer }>(
  call: Call,
  subject: string | undefined,
  decide: (call: Call) => Promise<Result>,
): Promise<Result> {
  const provider = (globalThis as { [REGISTRY]?: { trace?: TracerProvider } })[REGISTRY]?.trace;
  if (!provider) return decide(call);
  const attributes = { 'permit.tool': call.tool, 'permit.subject': call.subject ?? subject };
  return provider
    .getTracer('permit-ledger')
    .startActiveSpan('permit.decide', { kind: SPAN_KIND_CLIENT, attributes }, async (span) => {
      try {
        const result = await decide({ ...call, traceparent: call.traceparent ?? traceparentOf(span) });
        const { call: id, decision, reason, card } = result.answer;
        span.setAttributes({
          'permit.call': id,
          'permit.decision': decision,
          'permit.reason': reason,
          'permit.card': card,
        });
        return result;
      } catch (error) {
        span.setAttribute(
          'error.type',
          error instanceof Problem ? error.code : ((error as Error | undefined)?.name ?? '_OTHER'),
        );
        span.setStatus({ code: STATUS_ERROR });
        throw error;
      } finally {
        span.end();
      }
    });
}
