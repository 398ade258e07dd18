# Generated from the OpenAPI document by `infra/python.sh generate`. Do not edit.

from __future__ import annotations

from typing import Any, Literal, NotRequired, TypeAlias, TypedDict


class Problem(TypedDict):
    type: str
    title: str
    status: float
    code: str
    detail: str
    path: NotRequired[list[str | float]]


class Answer(TypedDict):
    decision: Literal["allow", "review", "deny"]
    reason: Literal[
        "allowed",
        "duplicate_call",
        "id_reused",
        "approval_mismatch",
        "intent_expired",
        "identity_unknown",
        "ledger_frozen",
        "task_unknown",
        "task_expired",
        "task_closed",
        "no_card",
        "card_not_allowed",
        "card_revoked",
        "card_expired",
        "role_revoked",
        "tool_not_allowed",
        "tool_unknown",
        "policy_stale",
        "invalid_arguments",
        "operation_not_allowed",
        "scope_mismatch",
        "object_forbidden",
        "owner_unverified",
        "outcome_pending",
        "already_done",
        "limit_exceeded",
        "guardrail_denied",
        "approval_required",
        "approval_rejected",
        "approval_expired",
    ]
    message: str
    call: str
    state: Literal[
        "denied", "review", "approved", "rejected", "expired", "started", "succeeded", "errored", "failed", "unknown"
    ]
    seq: float
    card: NotRequired[str]
    guardrail: NotRequired[str]
    outside: NotRequired[str]
    prompt: NotRequired[Literal[True]]
    names_approvers: NotRequired[Literal[True]]
    run_by: NotRequired[str]
    digest: NotRequired[str]
    observed: NotRequired[Literal[True]]
    remaining: NotRequired[dict[str, float | str]]
    resets_at: NotRequired[str]
    blocked_by: NotRequired[str]


class Item(TypedDict):
    kind: Literal["tool", "object", "role", "guardrail"]
    name: str
    result: Literal["added", "changed", "reworded", "unchanged", "removed"]


class ApplyAnswer(TypedDict):
    changed: bool
    items: list[Item]


class ApproveRequest(TypedDict):
    digest: str
    note: NotRequired[str]
    remember: NotRequired[bool]


Worktree: TypeAlias = str


class Need(TypedDict):
    groups: NotRequired[list[str]]
    count: float
    missing: float


class Approval(TypedDict):
    by: str
    at: str
    note: NotRequired[str]
    remember: NotRequired[Literal[True]]


class LateItem(TypedDict):
    by: str
    at: str
    note: NotRequired[str]
    verdict: Literal["approved", "rejected"]


class Remember(TypedDict):
    card: str
    targets: list[str]
    period: str


class Review(TypedDict):
    cause: Literal["effect", "threshold", "scope", "guardrail"]
    prompt: NotRequired[Literal[True]]
    names_approvers: NotRequired[Literal[True]]
    needs: list[Need]
    approvals: list[Approval]
    late: NotRequired[list[LateItem]]
    obstacle: NotRequired[
        Literal[
            "allowed",
            "duplicate_call",
            "id_reused",
            "approval_mismatch",
            "intent_expired",
            "identity_unknown",
            "ledger_frozen",
            "task_unknown",
            "task_expired",
            "task_closed",
            "no_card",
            "card_not_allowed",
            "card_revoked",
            "card_expired",
            "role_revoked",
            "tool_not_allowed",
            "tool_unknown",
            "policy_stale",
            "invalid_arguments",
            "operation_not_allowed",
            "scope_mismatch",
            "object_forbidden",
            "owner_unverified",
            "outcome_pending",
            "already_done",
            "limit_exceeded",
            "guardrail_denied",
            "approval_required",
            "approval_rejected",
            "approval_expired",
        ]
    ]
    card_ends_at: NotRequired[str]
    may_approve: NotRequired[bool]
    remembers: NotRequired[list[Remember]]
    verdict: NotRequired[Literal["approved", "rejected"]]
    by: NotRequired[str]
    at: NotRequired[str]
    note: NotRequired[str]


class EvidenceItem(TypedDict):
    seq: float
    at: str
    by: str
    source: Literal["executor", "run", "receipt", "probe", "person", "deadline"]
    status: Literal["succeeded", "errored", "failed", "unknown"]
    receipt: NotRequired[str]
    note: NotRequired[str]
    flag: NotRequired[Literal["unmatched", "never_allowed", "contradictory", "unauthorized"]]


class Probes(TypedDict):
    count: float
    last: NotRequired[Literal["pending", "absent", "no_answer"]]
    next_at: NotRequired[str]


class Action(TypedDict):
    subject: NotRequired[str]
    tool: str
    effect: NotRequired[str]
    targets: list[str]
    quantities: dict[str, float | str]


class Attempt(TypedDict):
    seq: float
    at: str
    by: str
    decision: Literal["allow", "review", "deny"]
    reason: Literal[
        "allowed",
        "duplicate_call",
        "id_reused",
        "approval_mismatch",
        "intent_expired",
        "identity_unknown",
        "ledger_frozen",
        "task_unknown",
        "task_expired",
        "task_closed",
        "no_card",
        "card_not_allowed",
        "card_revoked",
        "card_expired",
        "role_revoked",
        "tool_not_allowed",
        "tool_unknown",
        "policy_stale",
        "invalid_arguments",
        "operation_not_allowed",
        "scope_mismatch",
        "object_forbidden",
        "owner_unverified",
        "outcome_pending",
        "already_done",
        "limit_exceeded",
        "guardrail_denied",
        "approval_required",
        "approval_rejected",
        "approval_expired",
    ]
    sent_as: NotRequired[str]
    repeat: bool
    action: NotRequired[Action]


class Review1(TypedDict):
    cause: Literal["effect", "threshold", "scope", "guardrail"]
    prompt: NotRequired[Literal[True]]
    names_approvers: NotRequired[Literal[True]]
    needs: list[Need]
    approvals: list[Approval]
    late: NotRequired[list[LateItem]]
    obstacle: NotRequired[
        Literal[
            "allowed",
            "duplicate_call",
            "id_reused",
            "approval_mismatch",
            "intent_expired",
            "identity_unknown",
            "ledger_frozen",
            "task_unknown",
            "task_expired",
            "task_closed",
            "no_card",
            "card_not_allowed",
            "card_revoked",
            "card_expired",
            "role_revoked",
            "tool_not_allowed",
            "tool_unknown",
            "policy_stale",
            "invalid_arguments",
            "operation_not_allowed",
            "scope_mismatch",
            "object_forbidden",
            "owner_unverified",
            "outcome_pending",
            "already_done",
            "limit_exceeded",
            "guardrail_denied",
            "approval_required",
            "approval_rejected",
            "approval_expired",
        ]
    ]
    card_ends_at: NotRequired[str]
    may_approve: NotRequired[bool]
    remembers: NotRequired[list[Remember]]
    verdict: NotRequired[Literal["approved", "rejected"]]
    by: NotRequired[str]
    at: NotRequired[str]
    note: NotRequired[str]


class CallView(TypedDict):
    id: str
    call: str
    state: Literal[
        "denied", "review", "approved", "rejected", "expired", "started", "succeeded", "errored", "failed", "unknown"
    ]
    decision: Literal["allow", "review", "deny"]
    reason: Literal[
        "allowed",
        "duplicate_call",
        "id_reused",
        "approval_mismatch",
        "intent_expired",
        "identity_unknown",
        "ledger_frozen",
        "task_unknown",
        "task_expired",
        "task_closed",
        "no_card",
        "card_not_allowed",
        "card_revoked",
        "card_expired",
        "role_revoked",
        "tool_not_allowed",
        "tool_unknown",
        "policy_stale",
        "invalid_arguments",
        "operation_not_allowed",
        "scope_mismatch",
        "object_forbidden",
        "owner_unverified",
        "outcome_pending",
        "already_done",
        "limit_exceeded",
        "guardrail_denied",
        "approval_required",
        "approval_rejected",
        "approval_expired",
    ]
    seq: float
    at: str
    by: str
    subject: NotRequired[str]
    task: NotRequired[str]
    purpose: NotRequired[str]
    session: NotRequired[str]
    tool: str
    effect: NotRequired[str]
    card: NotRequired[str]
    guardrail: NotRequired[str]
    trace: NotRequired[str]
    digest: str
    targets: list[str]
    facts: list[dict[str, Any]]
    owner: NotRequired[Literal["allowed", "forbidden", "unverified"]]
    quantities: dict[str, float | str]
    charged: dict[str, float | str]
    observed: NotRequired[Literal[True]]
    run_by: NotRequired[str]
    due_at: NotRequired[str]
    review: NotRequired[Review1]
    payload: NotRequired[dict[str, Any]]
    evidence: list[EvidenceItem]
    flagged: bool
    withheld: NotRequired[Literal[True]]
    probes: NotRequired[Probes]


Tool: TypeAlias = str


Operation: TypeAlias = str


Path: TypeAlias = str


ExceptItem: TypeAlias = str


Domain: TypeAlias = str


Email: TypeAlias = str


Resource: TypeAlias = str


Command: TypeAlias = str


class Args(TypedDict):
    min: NotRequired[float | str]
    max: NotRequired[float | str]


RequestedItem: TypeAlias = str


ReadOnlyItem: TypeAlias = str


ReviewWrite: TypeAlias = str


Scope = TypedDict(
    "Scope",
    {
        "paths": NotRequired[list[Path]],
        "except": NotRequired[list[ExceptItem]],
        "domains": NotRequired[list[Domain]],
        "emails": NotRequired[list[Email]],
        "resources": NotRequired[list[Resource]],
        "commands": NotRequired[list[Command]],
        "args": NotRequired[dict[str, dict[str, list[str | float | bool | None] | Args]]],
        "requested": NotRequired[list[RequestedItem]],
        "programs": NotRequired[
            list[Literal["read", "write", "build", "run", "install", "fetch", "network", "destroy"]]
        ],
        "read_only": NotRequired[list[ReadOnlyItem]],
        "review_writes": NotRequired[list[ReviewWrite]],
    },
)


class Limit(TypedDict):
    max: float | str
    per: NotRequired[Literal["minute", "hour", "day", "week", "month"]]
    zone: NotRequired[str]


RequiresHumanForItem: TypeAlias = str


Group: TypeAlias = str


class Approvers(TypedDict):
    groups: NotRequired[list[Group]]
    count: NotRequired[int]
    within: NotRequired[str]


class CardDocument(TypedDict):
    id: NotRequired[str]
    subject: str
    tools: list[Tool]
    operations: NotRequired[list[Operation]]
    scope: NotRequired[Scope]
    limit: NotRequired[dict[str, float | str | Limit]]
    expires_at: NotRequired[str]
    ttl: NotRequired[str]
    decision: NotRequired[Literal["allow", "deny"]]
    task: NotRequired[str]
    role: NotRequired[str]
    parent: NotRequired[str]
    owner: NotRequired[str]
    requires_human_for: NotRequired[list[RequiresHumanForItem]]
    requires_human_above: NotRequired[dict[str, float | str]]
    approvers: NotRequired[Approvers]
    otherwise: NotRequired[Literal["deny", "review", "observe"]]
    remember: NotRequired[str]
    project: NotRequired[str]
    prompt: NotRequired[list[Literal["approve", "renew"]]]


class Windows(TypedDict):
    per: str
    zone: str
    resets_at: str


class CardView(TypedDict):
    id: str
    subject: str
    state: Literal["live", "revoked", "expired"]
    ended_by: NotRequired[str]
    decision: Literal["allow", "deny"]
    otherwise: Literal["deny", "review", "observe"]
    tools: list[str]
    operations: list[str]
    scope: dict[str, Any]
    limit: dict[str, float | str]
    used: dict[str, float | str]
    remaining: dict[str, float | str]
    windows: dict[str, Windows]
    expires_at: str
    ends_at: str
    granted_at: str
    granted_by: str
    seq: float
    task: NotRequired[str]
    purpose: NotRequired[str]
    role: NotRequired[str]
    parent: NotRequired[str]
    owner: NotRequired[str]
    requires_human_for: NotRequired[list[str]]
    requires_human_above: NotRequired[dict[str, float | str]]
    approvers: NotRequired[dict[str, Any]]
    remember: NotRequired[str]
    project: NotRequired[str]
    prompt: NotRequired[list[str]]


Purpose: TypeAlias = str


class Run(TypedDict):
    method: NotRequired[Literal["GET", "POST", "PUT", "PATCH", "DELETE"]]
    url: str


class Receipt(TypedDict):
    url: str


class Tool1(TypedDict):
    name: str
    version: NotRequired[str | int]
    description: NotRequired[str]
    owner: NotRequired[str]
    effect: str
    input: dict[str, Any]
    facts: dict[str, str]
    timeout: NotRequired[str]
    purposes: NotRequired[list[Purpose]]
    repeatable: NotRequired[bool]
    upstream: NotRequired[str]
    run: NotRequired[Run]
    receipt: NotRequired[Receipt]


class Objects(TypedDict):
    url: str


class CatalogDocument(TypedDict):
    tools: NotRequired[list[Tool1]]
    objects: NotRequired[dict[str, Objects]]


class CatalogView(TypedDict):
    tools: list[dict[str, Any]]
    objects: dict[str, Objects]


class ChangeAnswer(TypedDict):
    changed: bool
    message: str


Run1: TypeAlias = list[str]


class Command1(TypedDict):
    words: list[str]
    more: NotRequired[Literal[True]]
    does: list[Literal["read", "write", "build", "run", "install", "fetch", "network", "destroy", "unknown", "unclear"]]
    runs: NotRequired[list[Run1]]
    cause: NotRequired[str]


class Path1(TypedDict):
    path: str
    effect: Literal["read", "write"]
    tree: NotRequired[Literal[True]]


class CommandEffects(TypedDict):
    commands: list[Command1]
    paths: list[Path1]


class Bucket(TypedDict):
    at: str
    allowed: float
    refused: float
    reviewed: float


class Reason(TypedDict):
    reason: Literal[
        "allowed",
        "duplicate_call",
        "id_reused",
        "approval_mismatch",
        "intent_expired",
        "identity_unknown",
        "ledger_frozen",
        "task_unknown",
        "task_expired",
        "task_closed",
        "no_card",
        "card_not_allowed",
        "card_revoked",
        "card_expired",
        "role_revoked",
        "tool_not_allowed",
        "tool_unknown",
        "policy_stale",
        "invalid_arguments",
        "operation_not_allowed",
        "scope_mismatch",
        "object_forbidden",
        "owner_unverified",
        "outcome_pending",
        "already_done",
        "limit_exceeded",
        "guardrail_denied",
        "approval_required",
        "approval_rejected",
        "approval_expired",
    ]
    count: float


class Counts(TypedDict):
    buckets: list[Bucket]
    reasons: list[Reason]
    seq: float
    next: float | None


class EraseRequest(TypedDict):
    address: NotRequired[str]
    resource: NotRequired[str]
    call: NotRequired[str]


class Erasure(TypedDict):
    seq: float
    erased: float
    calls: float
    remains: list[str]
    message: str


class EventPage(TypedDict):
    items: list[dict[str, Any]]
    next: float | None


Exceptions = TypedDict(
    "Exceptions",
    {
        "except": list[str],
        "unwritable": NotRequired[list[str]],
    },
)


class ForgetRequest(TypedDict):
    target: NotRequired[str]


class GateVerdict(TypedDict):
    gate: Literal[
        "repeat", "identity", "task", "card", "tool", "effect", "object", "result", "limit", "guardrail", "approval"
    ]
    verdict: Literal["passed", "waived", "held", "refused", "not_reached"]
    reason: NotRequired[
        Literal[
            "allowed",
            "duplicate_call",
            "id_reused",
            "approval_mismatch",
            "intent_expired",
            "identity_unknown",
            "ledger_frozen",
            "task_unknown",
            "task_expired",
            "task_closed",
            "no_card",
            "card_not_allowed",
            "card_revoked",
            "card_expired",
            "role_revoked",
            "tool_not_allowed",
            "tool_unknown",
            "policy_stale",
            "invalid_arguments",
            "operation_not_allowed",
            "scope_mismatch",
            "object_forbidden",
            "owner_unverified",
            "outcome_pending",
            "already_done",
            "limit_exceeded",
            "guardrail_denied",
            "approval_required",
            "approval_rejected",
            "approval_expired",
        ]
    ]
    detail: NotRequired[str]


class GrantAnswer(TypedDict):
    id: str
    subject: str
    task: NotRequired[str]
    tools: list[str]
    state: Literal["live", "revoked", "expired"]
    expires_at: str
    changed: bool
    message: str
    warnings: list[str]


Subject: TypeAlias = str


Tool2: TypeAlias = str


Effect: TypeAlias = str


class Approvers1(TypedDict):
    groups: NotRequired[list[Group]]
    count: NotRequired[int]
    within: NotRequired[str]


class GuardrailView(TypedDict):
    name: str
    description: NotRequired[str]
    when: dict[str, Any]
    unless: NotRequired[dict[str, Any]]
    limit: NotRequired[dict[str, float | str]]
    windows: dict[str, Windows]
    each: NotRequired[str]
    then: Literal["deny", "review"]
    approvers: NotRequired[dict[str, Any]]
    used: NotRequired[dict[str, float | str]]
    counted: dict[str, float | str]
    denied: float
    reviewed: float
    applied_at: str
    applied_by: str


class Head(TypedDict):
    seq: float
    frozen: bool
    now: str


class Identity(TypedDict):
    tenant: str
    actor: str
    kinds: list[Literal["admin", "issuer", "executor", "agent", "approver", "reporter", "auditor"]]
    subject: NotRequired[str]
    groups: NotRequired[list[str]]
    expires_at: NotRequired[str]
    frozen: bool


class KeyRequest(TypedDict):
    name: str
    kind: Literal["admin", "issuer", "executor", "agent", "approver", "reporter", "auditor"]
    subject: NotRequired[str]
    tools: NotRequired[list[Tool2]]
    groups: NotRequired[list[Group]]
    ttl: NotRequired[str]
    public_key: NotRequired[str]


class KeyView(TypedDict):
    name: str
    kind: Literal["admin", "issuer", "executor", "agent", "approver", "reporter", "auditor"]
    subject: NotRequired[str]
    tools: NotRequired[list[str]]
    groups: NotRequired[list[str]]
    state: Literal["live", "revoked", "expired"]
    created_at: str
    expires_at: NotRequired[str]


Path2: TypeAlias = str


Command2: TypeAlias = str


Scope1 = TypedDict(
    "Scope1",
    {
        "paths": NotRequired[list[Path2]],
        "except": NotRequired[list[ExceptItem]],
        "domains": NotRequired[list[Domain]],
        "emails": NotRequired[list[Email]],
        "resources": NotRequired[list[Resource]],
        "commands": NotRequired[list[Command2]],
        "args": NotRequired[dict[str, dict[str, list[str | float | bool | None] | Args]]],
        "requested": NotRequired[list[RequestedItem]],
        "programs": NotRequired[
            list[Literal["read", "write", "build", "run", "install", "fetch", "network", "destroy"]]
        ],
        "read_only": NotRequired[list[ReadOnlyItem]],
        "review_writes": NotRequired[list[ReviewWrite]],
    },
)


class Card(TypedDict):
    tools: list[Tool2]
    operations: NotRequired[list[Operation]]
    scope: NotRequired[Scope1]
    limit: NotRequired[dict[str, float | str | Limit]]
    ttl: NotRequired[str]
    requires_human_for: NotRequired[list[RequiresHumanForItem]]
    requires_human_above: NotRequired[dict[str, float | str]]


class Learned(TypedDict):
    card: Card
    calls: float
    left_out: float
    warnings: list[str]


ResourceItem: TypeAlias = str


AllowItem: TypeAlias = str


class Approvers2(TypedDict):
    groups: NotRequired[list[Group]]
    count: NotRequired[int]
    within: NotRequired[str]


Scope2 = TypedDict(
    "Scope2",
    {
        "paths": NotRequired[list[Path2]],
        "except": NotRequired[list[ExceptItem]],
        "domains": NotRequired[list[Domain]],
        "emails": NotRequired[list[Email]],
        "resources": NotRequired[list[Resource]],
        "commands": NotRequired[list[Command2]],
        "args": NotRequired[dict[str, dict[str, list[str | float | bool | None] | Args]]],
        "requested": NotRequired[list[RequestedItem]],
        "programs": NotRequired[
            list[Literal["read", "write", "build", "run", "install", "fetch", "network", "destroy"]]
        ],
        "read_only": NotRequired[list[ReadOnlyItem]],
        "review_writes": NotRequired[list[ReviewWrite]],
    },
)


class ManifestDocument(TypedDict):
    id: NotRequired[str]
    actor: str
    tenant: NotRequired[str]
    purpose: str
    request: NotRequired[str]
    resource: NotRequired[str | list[ResourceItem]]
    allow: NotRequired[list[AllowItem]]
    requires_human_for: NotRequired[list[RequiresHumanForItem]]
    requires_human_above: NotRequired[dict[str, float | str]]
    approvers: NotRequired[Approvers2]
    expires_at: NotRequired[str]
    ttl: NotRequired[str]
    role: NotRequired[str]
    parent: NotRequired[str]
    scope: NotRequired[Scope2]
    limit: NotRequired[dict[str, float | str | Limit]]


class NewKey(TypedDict):
    name: str
    kind: Literal["admin", "issuer", "executor", "agent", "approver", "reporter", "auditor"]
    subject: NotRequired[str]
    tools: NotRequired[list[str]]
    groups: NotRequired[list[str]]
    state: Literal["live", "revoked", "expired"]
    created_at: str
    expires_at: NotRequired[str]
    tenant: str
    key: str


class Scope3(TypedDict):
    paths: list[str]
    domains: list[str]
    resources: list[str]


class Offer(TypedDict):
    tool: str
    cards: list[str]
    upstreams: NotRequired[list[str]]
    pinned: NotRequired[list[str]]
    scope: Scope3


class Offers(TypedDict):
    frozen: bool
    items: list[Offer]


class OutcomeAnswer(TypedDict):
    call: str
    state: NotRequired[
        Literal[
            "denied",
            "review",
            "approved",
            "rejected",
            "expired",
            "started",
            "succeeded",
            "errored",
            "failed",
            "unknown",
        ]
    ]
    deliver: bool
    flag: NotRequired[Literal["unmatched", "never_allowed", "contradictory", "unauthorized"]]
    seq: float


class OutcomeRequest(TypedDict):
    status: Literal["succeeded", "errored", "failed", "unknown"]
    usage: NotRequired[dict[str, float | str]]
    receipt: NotRequired[str]


class Item1(TypedDict):
    kind: Literal["tool", "object", "role", "guardrail", "card", "task"]
    name: str
    result: Literal["added", "changed", "reworded", "unchanged", "removed"]
    fields: NotRequired[list[str]]
    warnings: NotRequired[list[str]]


class Plan(TypedDict):
    changed: bool
    items: list[Item1]
    events: list[dict[str, Any]]


class PlanRequest(TypedDict):
    documents: list[Any]
    prune: NotRequired[bool]


class ReceiptRequest(TypedDict):
    status: Literal["succeeded", "errored", "failed", "unknown"]
    usage: NotRequired[dict[str, float | str]]
    receipt: NotRequired[str]
    call: str


class Lost(TypedDict):
    seq: float
    hash: str


class Recovery(TypedDict):
    seq: float
    at: str
    by: str
    after: float
    lost: NotRequired[Lost]
    cause: str


class RejectRequest(TypedDict):
    digest: NotRequired[str]
    note: NotRequired[str]
    seen: NotRequired[list[str]]


class RememberedTarget(TypedDict):
    key: str
    effect: str
    target: str
    call: str
    until: str


class ResolveRequest(TypedDict):
    status: Literal["succeeded", "errored", "failed"]
    note: NotRequired[str]
    usage: NotRequired[dict[str, float | str]]


class Retention(TypedDict):
    period: str


class RetentionAnswer(TypedDict):
    period: str
    erased: float


ScopeItem: TypeAlias = str


class AllowedItem(TypedDict):
    tool: str
    operation: str
    scope: NotRequired[str | list[ScopeItem]]


DeniedItem: TypeAlias = str


class RoleDocument(TypedDict):
    role: str
    owner: NotRequired[str]
    allowed: list[AllowedItem]
    denied: NotRequired[list[DeniedItem]]


class RunAnswer(TypedDict):
    decision: Literal["allow", "review", "deny"]
    reason: Literal[
        "allowed",
        "duplicate_call",
        "id_reused",
        "approval_mismatch",
        "intent_expired",
        "identity_unknown",
        "ledger_frozen",
        "task_unknown",
        "task_expired",
        "task_closed",
        "no_card",
        "card_not_allowed",
        "card_revoked",
        "card_expired",
        "role_revoked",
        "tool_not_allowed",
        "tool_unknown",
        "policy_stale",
        "invalid_arguments",
        "operation_not_allowed",
        "scope_mismatch",
        "object_forbidden",
        "owner_unverified",
        "outcome_pending",
        "already_done",
        "limit_exceeded",
        "guardrail_denied",
        "approval_required",
        "approval_rejected",
        "approval_expired",
    ]
    message: str
    call: str
    state: Literal[
        "denied", "review", "approved", "rejected", "expired", "started", "succeeded", "errored", "failed", "unknown"
    ]
    seq: float
    card: NotRequired[str]
    guardrail: NotRequired[str]
    outside: NotRequired[str]
    prompt: NotRequired[Literal[True]]
    names_approvers: NotRequired[Literal[True]]
    run_by: NotRequired[str]
    digest: NotRequired[str]
    observed: NotRequired[Literal[True]]
    remaining: NotRequired[dict[str, float | str]]
    resets_at: NotRequired[str]
    blocked_by: NotRequired[str]
    result: NotRequired[Any]
    deliver: NotRequired[bool]
    receipt: NotRequired[str]


ScopeDocument = TypedDict(
    "ScopeDocument",
    {
        "paths": NotRequired[list[Path2]],
        "except": NotRequired[list[ExceptItem]],
        "domains": NotRequired[list[Domain]],
        "emails": NotRequired[list[Email]],
        "resources": NotRequired[list[Resource]],
        "commands": NotRequired[list[Command2]],
        "args": NotRequired[dict[str, dict[str, list[str | float | bool | None] | Args]]],
    },
)


class SignIn(TypedDict):
    token: str
    actor: str
    expires_at: str


class SignInOptions(TypedDict):
    provider: NotRequired[str]


class SignInRequest(TypedDict):
    code: str


class SignInReturn(TypedDict):
    attempt: str
    callback: str


class SignInStart(TypedDict):
    url: str
    attempt: str


class SignInStartRequest(TypedDict):
    fresh: NotRequired[bool]


class Answer1(TypedDict):
    decision: Literal["allow", "review", "deny"]
    reason: Literal[
        "allowed",
        "duplicate_call",
        "id_reused",
        "approval_mismatch",
        "intent_expired",
        "identity_unknown",
        "ledger_frozen",
        "task_unknown",
        "task_expired",
        "task_closed",
        "no_card",
        "card_not_allowed",
        "card_revoked",
        "card_expired",
        "role_revoked",
        "tool_not_allowed",
        "tool_unknown",
        "policy_stale",
        "invalid_arguments",
        "operation_not_allowed",
        "scope_mismatch",
        "object_forbidden",
        "owner_unverified",
        "outcome_pending",
        "already_done",
        "limit_exceeded",
        "guardrail_denied",
        "approval_required",
        "approval_rejected",
        "approval_expired",
    ]
    message: str
    card: NotRequired[str]
    owner_assumed: bool


class Grant(TypedDict):
    id: str
    subject: str
    task: NotRequired[str]
    tools: list[str]
    state: Literal["live", "revoked", "expired"]
    expires_at: str
    changed: bool
    warnings: list[str]
    answer: NotRequired[Answer1]


class Trial(TypedDict):
    grants: list[Grant]
    answer: NotRequired[Answer1]


class TrialRequest(TypedDict):
    card: str | dict[str, Any]
    call: NotRequired[str | dict[str, Any]]


class Verification(TypedDict):
    verified: bool
    message: str
    tenant: NotRequired[str]
    events: float
    seq: NotRequired[float]
    hash: NotRequired[str]
    first_bad: NotRequired[float]
    recoveries: list[Recovery]


class ApplyCatalogQuery(TypedDict):
    prune: NotRequired[bool | str]


class ApplyRolesQuery(TypedDict):
    prune: NotRequired[bool | str]


class GrantQuery(TypedDict):
    replace: NotRequired[bool | str]


class ListCardsQuery(TypedDict):
    since: NotRequired[str]
    until: NotRequired[str]
    limit: NotRequired[int]
    after: NotRequired[int]
    subject: NotRequired[str]
    resource: NotRequired[str]
    tool: NotRequired[str]
    task: NotRequired[str]
    order: NotRequired[Literal["oldest", "newest"]]
    state: NotRequired[Literal["live", "revoked", "expired"]]
    parent: NotRequired[str]
    remembers: NotRequired[bool | str]


class ListGuardrailsQuery(TypedDict):
    each: NotRequired[str]


class LearnQuery(TypedDict):
    subject: str
    task: NotRequired[str]
    since: NotRequired[str]
    until: NotRequired[str]


class ListCallsQuery(TypedDict):
    since: NotRequired[str]
    until: NotRequired[str]
    limit: NotRequired[int]
    after: NotRequired[int]
    subject: NotRequired[str]
    resource: NotRequired[str]
    tool: NotRequired[str]
    task: NotRequired[str]
    order: NotRequired[Literal["oldest", "newest"]]
    state: NotRequired[
        Literal[
            "denied",
            "review",
            "approved",
            "rejected",
            "expired",
            "started",
            "succeeded",
            "errored",
            "failed",
            "unknown",
        ]
    ]
    reason: NotRequired[
        Literal[
            "allowed",
            "duplicate_call",
            "id_reused",
            "approval_mismatch",
            "intent_expired",
            "identity_unknown",
            "ledger_frozen",
            "task_unknown",
            "task_expired",
            "task_closed",
            "no_card",
            "card_not_allowed",
            "card_revoked",
            "card_expired",
            "role_revoked",
            "tool_not_allowed",
            "tool_unknown",
            "policy_stale",
            "invalid_arguments",
            "operation_not_allowed",
            "scope_mismatch",
            "object_forbidden",
            "owner_unverified",
            "outcome_pending",
            "already_done",
            "limit_exceeded",
            "guardrail_denied",
            "approval_required",
            "approval_rejected",
            "approval_expired",
        ]
    ]
    card: NotRequired[str]
    under: NotRequired[str]
    approver: NotRequired[str]
    may_approve: NotRequired[bool | str]
    trace: NotRequired[str]
    flagged: NotRequired[bool | str]
    wait: NotRequired[str]


class GetOffersQuery(TypedDict):
    subject: str
    task: NotRequired[str]


class GetExceptionsQuery(TypedDict):
    subject: str
    task: NotRequired[str]
    tool: str
    project: NotRequired[str]


class GetCallQuery(TypedDict):
    wait: NotRequired[str]
    state: NotRequired[
        Literal[
            "denied",
            "review",
            "approved",
            "rejected",
            "expired",
            "started",
            "succeeded",
            "errored",
            "failed",
            "unknown",
        ]
    ]


class CountCallsQuery(TypedDict):
    subject: NotRequired[str]
    resource: NotRequired[str]
    tool: NotRequired[str]
    task: NotRequired[str]
    card: NotRequired[str]
    under: NotRequired[str]
    until: NotRequired[str]
    after: NotRequired[int]
    since: str
    step: str
    above: NotRequired[int]


class ListEventsQuery(TypedDict):
    since: NotRequired[str]
    until: NotRequired[str]
    limit: NotRequired[int]
    after: NotRequired[int]
    subject: NotRequired[str]
    resource: NotRequired[str]
    tool: NotRequired[str]
    task: NotRequired[str]
    state: NotRequired[
        Literal[
            "denied",
            "review",
            "approved",
            "rejected",
            "expired",
            "started",
            "succeeded",
            "errored",
            "failed",
            "unknown",
        ]
    ]
    call: NotRequired[str]
    type: NotRequired[str]
    flagged: NotRequired[bool | str]
    wait: NotRequired[str]


class GetHeadQuery(TypedDict):
    after: NotRequired[int]
    wait: NotRequired[str]


GetCheckpointAnswer: TypeAlias = dict[str, Any]


class CallPage(TypedDict):
    items: list[CallView]
    next: float | None


class CallRequest(TypedDict):
    id: NotRequired[str]
    subject: NotRequired[str]
    tool: str
    version: NotRequired[str | int]
    operation: NotRequired[str]
    resource: NotRequired[str | list[str]]
    args: NotRequired[dict[str, Any]]
    usage: NotRequired[dict[str, float | str]]
    card: NotRequired[str]
    task: NotRequired[str]
    session: NotRequired[str]
    project: NotRequired[str]
    worktrees: NotRequired[list[Worktree]]
    effects: NotRequired[CommandEffects]
    cwd: NotRequired[str]
    attempt: NotRequired[str]
    definition: NotRequired[str]
    upstream: NotRequired[str]
    surveyed: NotRequired[Literal[True]]
    traceparent: NotRequired[str]


class CallStory(TypedDict):
    id: str
    call: str
    state: Literal[
        "denied", "review", "approved", "rejected", "expired", "started", "succeeded", "errored", "failed", "unknown"
    ]
    decision: Literal["allow", "review", "deny"]
    reason: Literal[
        "allowed",
        "duplicate_call",
        "id_reused",
        "approval_mismatch",
        "intent_expired",
        "identity_unknown",
        "ledger_frozen",
        "task_unknown",
        "task_expired",
        "task_closed",
        "no_card",
        "card_not_allowed",
        "card_revoked",
        "card_expired",
        "role_revoked",
        "tool_not_allowed",
        "tool_unknown",
        "policy_stale",
        "invalid_arguments",
        "operation_not_allowed",
        "scope_mismatch",
        "object_forbidden",
        "owner_unverified",
        "outcome_pending",
        "already_done",
        "limit_exceeded",
        "guardrail_denied",
        "approval_required",
        "approval_rejected",
        "approval_expired",
    ]
    seq: float
    at: str
    by: str
    subject: NotRequired[str]
    task: NotRequired[str]
    purpose: NotRequired[str]
    session: NotRequired[str]
    tool: str
    effect: NotRequired[str]
    card: NotRequired[str]
    guardrail: NotRequired[str]
    trace: NotRequired[str]
    digest: str
    targets: list[str]
    facts: list[dict[str, Any]]
    owner: NotRequired[Literal["allowed", "forbidden", "unverified"]]
    quantities: dict[str, float | str]
    charged: dict[str, float | str]
    observed: NotRequired[Literal[True]]
    run_by: NotRequired[str]
    due_at: NotRequired[str]
    review: NotRequired[Review]
    payload: NotRequired[dict[str, Any]]
    evidence: list[EvidenceItem]
    flagged: bool
    withheld: NotRequired[Literal[True]]
    probes: NotRequired[Probes]
    gates: list[GateVerdict]
    cards: list[CardView]
    attempts: list[Attempt]
    events: list[dict[str, Any]]
    truncated: bool


class CardPage(TypedDict):
    items: list[CardView]
    next: float | None


GrantedDocument: TypeAlias = CardDocument | ManifestDocument


class AfterItem(TypedDict):
    subjects: NotRequired[list[Subject]]
    tools: NotRequired[list[Tool2]]
    effects: NotRequired[list[Effect]]
    targets: NotRequired[ScopeDocument]
    above: NotRequired[dict[str, float | str]]


class When(TypedDict):
    subjects: NotRequired[list[Subject]]
    tools: NotRequired[list[Tool2]]
    effects: NotRequired[list[Effect]]
    targets: NotRequired[ScopeDocument]
    above: NotRequired[dict[str, float | str]]
    after: NotRequired[list[AfterItem]]


class GuardrailDocument(TypedDict):
    guardrail: str
    description: NotRequired[str]
    when: NotRequired[When]
    unless: NotRequired[ScopeDocument]
    limit: NotRequired[dict[str, float | str | Limit]]
    each: NotRequired[str]
    then: Literal["deny", "review"]
    approvers: NotRequired[Approvers1]


class GuardrailPage(TypedDict):
    items: list[GuardrailView]
    next: float | None


class KeyPage(TypedDict):
    items: list[KeyView]
    next: float | None


class RememberedPage(TypedDict):
    items: list[RememberedTarget]
    next: float | None


AppliedDocument: TypeAlias = CatalogDocument | RoleDocument | GuardrailDocument
