# Generated from the OpenAPI document by `infra/python.sh generate`. Do not edit.
from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Unpack, cast, overload

from ._http import Request

if TYPE_CHECKING:
    from . import models


class Operations(ABC):
    @abstractmethod
    def _perform(self, request: Request) -> Any: ...

    def apply_catalog(
        self, body: models.AppliedDocument | Sequence[models.AppliedDocument], **query: Unpack[models.ApplyCatalogQuery]
    ) -> models.ApplyAnswer:
        """Add or change tools, object types, roles and guardrails."""
        return cast("models.ApplyAnswer", self._perform(Request("POST", "/v1/catalog", query=query, body=body)))

    def get_catalog(self) -> models.CatalogView:
        """Read the catalog."""
        return cast("models.CatalogView", self._perform(Request("GET", "/v1/catalog")))

    def apply_roles(
        self, body: models.AppliedDocument | Sequence[models.AppliedDocument], **query: Unpack[models.ApplyRolesQuery]
    ) -> models.ApplyAnswer:
        """Add or change tools, object types, roles and guardrails."""
        return cast("models.ApplyAnswer", self._perform(Request("POST", "/v1/roles", query=query, body=body)))

    @overload
    def grant(self, body: models.GrantedDocument, **query: Unpack[models.GrantQuery]) -> models.GrantAnswer: ...
    @overload
    def grant(
        self, body: Sequence[models.GrantedDocument], **query: Unpack[models.GrantQuery]
    ) -> list[models.GrantAnswer]: ...
    def grant(
        self, body: models.GrantedDocument | Sequence[models.GrantedDocument], **query: Unpack[models.GrantQuery]
    ) -> models.GrantAnswer | list[models.GrantAnswer]:
        """Grant a card or a task manifest; of a list, all or none."""
        return cast(
            "models.GrantAnswer | list[models.GrantAnswer]",
            self._perform(Request("POST", "/v1/cards", query=query, body=body)),
        )

    def list_cards(self, **query: Unpack[models.ListCardsQuery]) -> models.CardPage:
        """List cards."""
        return cast("models.CardPage", self._perform(Request("GET", "/v1/cards", query=query)))

    def plan(self, body: models.PlanRequest) -> models.Plan:
        """Say what applying and granting these documents would change, recording nothing."""
        return cast("models.Plan", self._perform(Request("POST", "/v1/plan", body=body)))

    def list_guardrails(self, **query: Unpack[models.ListGuardrailsQuery]) -> models.GuardrailPage:
        """List the guardrails, with what each has counted and stopped."""
        return cast("models.GuardrailPage", self._perform(Request("GET", "/v1/guardrails", query=query)))

    def revoke_guardrail(self, id: str) -> models.ChangeAnswer:
        """Lift a guardrail."""
        return cast("models.ChangeAnswer", self._perform(Request("POST", "/v1/guardrails/{id}/revoke", id=id)))

    def list_remembered(self, id: str) -> models.RememberedPage:
        """List the targets that approvers have added to a card."""
        return cast("models.RememberedPage", self._perform(Request("GET", "/v1/cards/{id}/remembered", id=id)))

    def forget(self, id: str, body: models.ForgetRequest | None = None) -> models.ChangeAnswer:
        """Have a card forget one remembered target, or all."""
        return cast("models.ChangeAnswer", self._perform(Request("POST", "/v1/cards/{id}/forget", id=id, body=body)))

    def try_card(self, body: models.TrialRequest) -> models.Trial:
        """Check a draft card, and try a call against it, recording nothing."""
        return cast("models.Trial", self._perform(Request("POST", "/v1/trials", body=body)))

    def get_card(self, id: str) -> models.CardView:
        """Read a card, with what it has used."""
        return cast("models.CardView", self._perform(Request("GET", "/v1/cards/{id}", id=id)))

    def revoke_card(self, id: str) -> models.ChangeAnswer:
        """End a card and its children."""
        return cast("models.ChangeAnswer", self._perform(Request("POST", "/v1/cards/{id}/revoke", id=id)))

    def revoke_role(self, id: str) -> models.ChangeAnswer:
        """End a role's cards."""
        return cast("models.ChangeAnswer", self._perform(Request("POST", "/v1/roles/{id}/revoke", id=id)))

    def close_task(self, id: str) -> models.ChangeAnswer:
        """End a task's cards."""
        return cast("models.ChangeAnswer", self._perform(Request("POST", "/v1/tasks/{id}/close", id=id)))

    def freeze(self) -> models.ChangeAnswer:
        """Refuse every call of this tenant."""
        return cast("models.ChangeAnswer", self._perform(Request("POST", "/v1/freeze")))

    def unfreeze(self) -> models.ChangeAnswer:
        """Let cards apply again."""
        return cast("models.ChangeAnswer", self._perform(Request("POST", "/v1/unfreeze")))

    def learn(self, **query: Unpack[models.LearnQuery]) -> models.Learned:
        """Draft a card from the calls that a subject was allowed."""
        return cast("models.Learned", self._perform(Request("GET", "/v1/learn", query=query, timeout=3600)))

    def whoami(self) -> models.Identity:
        """What this credential is."""
        return cast("models.Identity", self._perform(Request("GET", "/v1/whoami")))

    def create_key(self, body: models.KeyRequest) -> models.NewKey:
        """Create a key, which is shown once."""
        return cast("models.NewKey", self._perform(Request("POST", "/v1/keys", body=body)))

    def list_keys(self) -> models.KeyPage:
        """List keys."""
        return cast("models.KeyPage", self._perform(Request("GET", "/v1/keys")))

    def revoke_key(self, id: str) -> models.ChangeAnswer:
        """End a key."""
        return cast("models.ChangeAnswer", self._perform(Request("POST", "/v1/keys/{id}/revoke", id=id)))

    def decide(self, body: models.CallRequest) -> models.Answer:
        """Decide a call, or a list of them in order."""
        return cast("models.Answer", self._perform(Request("POST", "/v1/calls", body=body)))

    def list_calls(self, **query: Unpack[models.ListCallsQuery]) -> models.CallPage:
        """List the calls that this credential may see."""
        return cast("models.CallPage", self._perform(Request("GET", "/v1/calls", query=query)))

    def run(self, body: models.CallRequest) -> models.RunAnswer:
        """Decide a call, run it at its destination, and confirm it there."""
        return cast("models.RunAnswer", self._perform(Request("POST", "/v1/run", timeout=86460, body=body)))

    def report(self, id: str, body: models.OutcomeRequest) -> models.OutcomeAnswer:
        """Report the outcome of your own call."""
        return cast("models.OutcomeAnswer", self._perform(Request("POST", "/v1/calls/{id}/outcome", id=id, body=body)))

    def report_all(self, body: models.ReceiptRequest) -> models.OutcomeAnswer:
        """Report an outcome that names its call, or a list of them."""
        return cast("models.OutcomeAnswer", self._perform(Request("POST", "/v1/outcomes", body=body)))

    def receipt(self, body: models.ReceiptRequest) -> models.OutcomeAnswer:
        """Record a destination's receipt, or a list of them."""
        return cast("models.OutcomeAnswer", self._perform(Request("POST", "/v1/receipts", body=body)))

    def withdraw(self, id: str) -> models.ChangeAnswer:
        """End the review of a call that its sender no longer wants."""
        return cast("models.ChangeAnswer", self._perform(Request("POST", "/v1/calls/{id}/withdraw", id=id)))

    def extend(self, id: str) -> models.ChangeAnswer:
        """Move the deadline of your own call, whose tool is still at work."""
        return cast("models.ChangeAnswer", self._perform(Request("POST", "/v1/calls/{id}/extend", id=id)))

    def approve(self, id: str, body: models.ApproveRequest) -> models.CallView:
        """Approve the action with this digest, once."""
        return cast("models.CallView", self._perform(Request("POST", "/v1/calls/{id}/approve", id=id, body=body)))

    def reject(self, id: str, body: models.RejectRequest | None = None) -> models.CallView:
        """Reject a call under review."""
        return cast("models.CallView", self._perform(Request("POST", "/v1/calls/{id}/reject", id=id, body=body)))

    def withdraw_approval(self, id: str) -> models.CallView:
        """Take back your approval of a call that has not run."""
        return cast("models.CallView", self._perform(Request("POST", "/v1/calls/{id}/approval/withdraw", id=id)))

    def resolve(self, id: str, body: models.ResolveRequest) -> models.CallView:
        """Settle an unknown outcome."""
        return cast("models.CallView", self._perform(Request("POST", "/v1/calls/{id}/resolve", id=id, body=body)))

    def get_offers(self, **query: Unpack[models.GetOffersQuery]) -> models.Offers:
        """List the tools that a subject's cards name."""
        return cast("models.Offers", self._perform(Request("GET", "/v1/offers", query=query)))

    def get_exceptions(self, **query: Unpack[models.GetExceptionsQuery]) -> models.Exceptions:
        """List the paths that a subject's cards except for a tool."""
        return cast("models.Exceptions", self._perform(Request("GET", "/v1/exceptions", query=query)))

    def get_call(self, id: str, **query: Unpack[models.GetCallQuery]) -> models.CallView:
        """Read a call, or wait for it to change."""
        return cast("models.CallView", self._perform(Request("GET", "/v1/calls/{id}", id=id, query=query)))

    def get_story(self, id: str) -> models.CallStory:
        """Read a call's story: its gates, cards, approval and evidence."""
        return cast("models.CallStory", self._perform(Request("GET", "/v1/calls/{id}/story", id=id)))

    def count_calls(self, **query: Unpack[models.CountCallsQuery]) -> models.Counts:
        """Count allowed, refused and reviewed calls over time, with their reasons."""
        return cast("models.Counts", self._perform(Request("GET", "/v1/counts", query=query)))

    def list_events(self, **query: Unpack[models.ListEventsQuery]) -> models.EventPage:
        """Read the log."""
        return cast("models.EventPage", self._perform(Request("GET", "/v1/events", query=query)))

    def get_head(self, **query: Unpack[models.GetHeadQuery]) -> models.Head:
        """Read how long the log is, or wait for it to grow."""
        return cast("models.Head", self._perform(Request("GET", "/v1/head", query=query)))

    def get_checkpoint(self) -> models.GetCheckpointAnswer:
        """Read the newest signed checkpoint."""
        return cast("models.GetCheckpointAnswer", self._perform(Request("GET", "/v1/checkpoint")))

    def verify(self) -> models.Verification:
        """Check the whole log against its signatures. A verdict is a 200, whichever way it went."""
        return cast("models.Verification", self._perform(Request("GET", "/v1/verify", timeout=3600)))

    def erase(self, body: models.EraseRequest) -> models.Erasure:
        """Erase clear text from the vault, by address, resource or call."""
        return cast("models.Erasure", self._perform(Request("POST", "/v1/erase", timeout=3600, body=body)))

    def get_retention(self) -> models.Retention:
        """Read how long the vault holds clear text."""
        return cast("models.Retention", self._perform(Request("GET", "/v1/retention")))

    def set_retention(self, body: models.Retention) -> models.RetentionAnswer:
        """Set how long the vault holds clear text, and erase what is older."""
        return cast("models.RetentionAnswer", self._perform(Request("POST", "/v1/retention", timeout=3600, body=body)))


class AsyncOperations(ABC):
    @abstractmethod
    async def _perform(self, request: Request) -> Any: ...

    async def apply_catalog(
        self, body: models.AppliedDocument | Sequence[models.AppliedDocument], **query: Unpack[models.ApplyCatalogQuery]
    ) -> models.ApplyAnswer:
        """Add or change tools, object types, roles and guardrails."""
        return cast("models.ApplyAnswer", await self._perform(Request("POST", "/v1/catalog", query=query, body=body)))

    async def get_catalog(self) -> models.CatalogView:
        """Read the catalog."""
        return cast("models.CatalogView", await self._perform(Request("GET", "/v1/catalog")))

    async def apply_roles(
        self, body: models.AppliedDocument | Sequence[models.AppliedDocument], **query: Unpack[models.ApplyRolesQuery]
    ) -> models.ApplyAnswer:
        """Add or change tools, object types, roles and guardrails."""
        return cast("models.ApplyAnswer", await self._perform(Request("POST", "/v1/roles", query=query, body=body)))

    @overload
    async def grant(self, body: models.GrantedDocument, **query: Unpack[models.GrantQuery]) -> models.GrantAnswer: ...
    @overload
    async def grant(
        self, body: Sequence[models.GrantedDocument], **query: Unpack[models.GrantQuery]
    ) -> list[models.GrantAnswer]: ...
    async def grant(
        self, body: models.GrantedDocument | Sequence[models.GrantedDocument], **query: Unpack[models.GrantQuery]
    ) -> models.GrantAnswer | list[models.GrantAnswer]:
        """Grant a card or a task manifest; of a list, all or none."""
        return cast(
            "models.GrantAnswer | list[models.GrantAnswer]",
            await self._perform(Request("POST", "/v1/cards", query=query, body=body)),
        )

    async def list_cards(self, **query: Unpack[models.ListCardsQuery]) -> models.CardPage:
        """List cards."""
        return cast("models.CardPage", await self._perform(Request("GET", "/v1/cards", query=query)))

    async def plan(self, body: models.PlanRequest) -> models.Plan:
        """Say what applying and granting these documents would change, recording nothing."""
        return cast("models.Plan", await self._perform(Request("POST", "/v1/plan", body=body)))

    async def list_guardrails(self, **query: Unpack[models.ListGuardrailsQuery]) -> models.GuardrailPage:
        """List the guardrails, with what each has counted and stopped."""
        return cast("models.GuardrailPage", await self._perform(Request("GET", "/v1/guardrails", query=query)))

    async def revoke_guardrail(self, id: str) -> models.ChangeAnswer:
        """Lift a guardrail."""
        return cast("models.ChangeAnswer", await self._perform(Request("POST", "/v1/guardrails/{id}/revoke", id=id)))

    async def list_remembered(self, id: str) -> models.RememberedPage:
        """List the targets that approvers have added to a card."""
        return cast("models.RememberedPage", await self._perform(Request("GET", "/v1/cards/{id}/remembered", id=id)))

    async def forget(self, id: str, body: models.ForgetRequest | None = None) -> models.ChangeAnswer:
        """Have a card forget one remembered target, or all."""
        return cast(
            "models.ChangeAnswer", await self._perform(Request("POST", "/v1/cards/{id}/forget", id=id, body=body))
        )

    async def try_card(self, body: models.TrialRequest) -> models.Trial:
        """Check a draft card, and try a call against it, recording nothing."""
        return cast("models.Trial", await self._perform(Request("POST", "/v1/trials", body=body)))

    async def get_card(self, id: str) -> models.CardView:
        """Read a card, with what it has used."""
        return cast("models.CardView", await self._perform(Request("GET", "/v1/cards/{id}", id=id)))

    async def revoke_card(self, id: str) -> models.ChangeAnswer:
        """End a card and its children."""
        return cast("models.ChangeAnswer", await self._perform(Request("POST", "/v1/cards/{id}/revoke", id=id)))

    async def revoke_role(self, id: str) -> models.ChangeAnswer:
        """End a role's cards."""
        return cast("models.ChangeAnswer", await self._perform(Request("POST", "/v1/roles/{id}/revoke", id=id)))

    async def close_task(self, id: str) -> models.ChangeAnswer:
        """End a task's cards."""
        return cast("models.ChangeAnswer", await self._perform(Request("POST", "/v1/tasks/{id}/close", id=id)))

    async def freeze(self) -> models.ChangeAnswer:
        """Refuse every call of this tenant."""
        return cast("models.ChangeAnswer", await self._perform(Request("POST", "/v1/freeze")))

    async def unfreeze(self) -> models.ChangeAnswer:
        """Let cards apply again."""
        return cast("models.ChangeAnswer", await self._perform(Request("POST", "/v1/unfreeze")))

    async def learn(self, **query: Unpack[models.LearnQuery]) -> models.Learned:
        """Draft a card from the calls that a subject was allowed."""
        return cast("models.Learned", await self._perform(Request("GET", "/v1/learn", query=query, timeout=3600)))

    async def whoami(self) -> models.Identity:
        """What this credential is."""
        return cast("models.Identity", await self._perform(Request("GET", "/v1/whoami")))

    async def create_key(self, body: models.KeyRequest) -> models.NewKey:
        """Create a key, which is shown once."""
        return cast("models.NewKey", await self._perform(Request("POST", "/v1/keys", body=body)))

    async def list_keys(self) -> models.KeyPage:
        """List keys."""
        return cast("models.KeyPage", await self._perform(Request("GET", "/v1/keys")))

    async def revoke_key(self, id: str) -> models.ChangeAnswer:
        """End a key."""
        return cast("models.ChangeAnswer", await self._perform(Request("POST", "/v1/keys/{id}/revoke", id=id)))

    async def decide(self, body: models.CallRequest) -> models.Answer:
        """Decide a call, or a list of them in order."""
        return cast("models.Answer", await self._perform(Request("POST", "/v1/calls", body=body)))

    async def list_calls(self, **query: Unpack[models.ListCallsQuery]) -> models.CallPage:
        """List the calls that this credential may see."""
        return cast("models.CallPage", await self._perform(Request("GET", "/v1/calls", query=query)))

    async def run(self, body: models.CallRequest) -> models.RunAnswer:
        """Decide a call, run it at its destination, and confirm it there."""
        return cast("models.RunAnswer", await self._perform(Request("POST", "/v1/run", timeout=86460, body=body)))

    async def report(self, id: str, body: models.OutcomeRequest) -> models.OutcomeAnswer:
        """Report the outcome of your own call."""
        return cast(
            "models.OutcomeAnswer", await self._perform(Request("POST", "/v1/calls/{id}/outcome", id=id, body=body))
        )

    async def report_all(self, body: models.ReceiptRequest) -> models.OutcomeAnswer:
        """Report an outcome that names its call, or a list of them."""
        return cast("models.OutcomeAnswer", await self._perform(Request("POST", "/v1/outcomes", body=body)))

    async def receipt(self, body: models.ReceiptRequest) -> models.OutcomeAnswer:
        """Record a destination's receipt, or a list of them."""
        return cast("models.OutcomeAnswer", await self._perform(Request("POST", "/v1/receipts", body=body)))

    async def withdraw(self, id: str) -> models.ChangeAnswer:
        """End the review of a call that its sender no longer wants."""
        return cast("models.ChangeAnswer", await self._perform(Request("POST", "/v1/calls/{id}/withdraw", id=id)))

    async def extend(self, id: str) -> models.ChangeAnswer:
        """Move the deadline of your own call, whose tool is still at work."""
        return cast("models.ChangeAnswer", await self._perform(Request("POST", "/v1/calls/{id}/extend", id=id)))

    async def approve(self, id: str, body: models.ApproveRequest) -> models.CallView:
        """Approve the action with this digest, once."""
        return cast("models.CallView", await self._perform(Request("POST", "/v1/calls/{id}/approve", id=id, body=body)))

    async def reject(self, id: str, body: models.RejectRequest | None = None) -> models.CallView:
        """Reject a call under review."""
        return cast("models.CallView", await self._perform(Request("POST", "/v1/calls/{id}/reject", id=id, body=body)))

    async def withdraw_approval(self, id: str) -> models.CallView:
        """Take back your approval of a call that has not run."""
        return cast("models.CallView", await self._perform(Request("POST", "/v1/calls/{id}/approval/withdraw", id=id)))

    async def resolve(self, id: str, body: models.ResolveRequest) -> models.CallView:
        """Settle an unknown outcome."""
        return cast("models.CallView", await self._perform(Request("POST", "/v1/calls/{id}/resolve", id=id, body=body)))

    async def get_offers(self, **query: Unpack[models.GetOffersQuery]) -> models.Offers:
        """List the tools that a subject's cards name."""
        return cast("models.Offers", await self._perform(Request("GET", "/v1/offers", query=query)))

    async def get_exceptions(self, **query: Unpack[models.GetExceptionsQuery]) -> models.Exceptions:
        """List the paths that a subject's cards except for a tool."""
        return cast("models.Exceptions", await self._perform(Request("GET", "/v1/exceptions", query=query)))

    async def get_call(self, id: str, **query: Unpack[models.GetCallQuery]) -> models.CallView:
        """Read a call, or wait for it to change."""
        return cast("models.CallView", await self._perform(Request("GET", "/v1/calls/{id}", id=id, query=query)))

    async def get_story(self, id: str) -> models.CallStory:
        """Read a call's story: its gates, cards, approval and evidence."""
        return cast("models.CallStory", await self._perform(Request("GET", "/v1/calls/{id}/story", id=id)))

    async def count_calls(self, **query: Unpack[models.CountCallsQuery]) -> models.Counts:
        """Count allowed, refused and reviewed calls over time, with their reasons."""
        return cast("models.Counts", await self._perform(Request("GET", "/v1/counts", query=query)))

    async def list_events(self, **query: Unpack[models.ListEventsQuery]) -> models.EventPage:
        """Read the log."""
        return cast("models.EventPage", await self._perform(Request("GET", "/v1/events", query=query)))

    async def get_head(self, **query: Unpack[models.GetHeadQuery]) -> models.Head:
        """Read how long the log is, or wait for it to grow."""
        return cast("models.Head", await self._perform(Request("GET", "/v1/head", query=query)))

    async def get_checkpoint(self) -> models.GetCheckpointAnswer:
        """Read the newest signed checkpoint."""
        return cast("models.GetCheckpointAnswer", await self._perform(Request("GET", "/v1/checkpoint")))

    async def verify(self) -> models.Verification:
        """Check the whole log against its signatures. A verdict is a 200, whichever way it went."""
        return cast("models.Verification", await self._perform(Request("GET", "/v1/verify", timeout=3600)))

    async def erase(self, body: models.EraseRequest) -> models.Erasure:
        """Erase clear text from the vault, by address, resource or call."""
        return cast("models.Erasure", await self._perform(Request("POST", "/v1/erase", timeout=3600, body=body)))

    async def get_retention(self) -> models.Retention:
        """Read how long the vault holds clear text."""
        return cast("models.Retention", await self._perform(Request("GET", "/v1/retention")))

    async def set_retention(self, body: models.Retention) -> models.RetentionAnswer:
        """Set how long the vault holds clear text, and erase what is older."""
        return cast(
            "models.RetentionAnswer", await self._perform(Request("POST", "/v1/retention", timeout=3600, body=body))
        )
