import os
import uuid

import pytest

from permit_ledger import connect
from server import create_key, serving

# No framework may send a trace or telemetry anywhere.
os.environ.update(OPENAI_AGENTS_DISABLE_TRACING="1", LANGSMITH_TRACING="false", LANGCHAIN_TRACING_V2="false")


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="session")
def ledger(home):
    key = create_key(home, "admin")
    with serving(home) as url:
        yield url, key


@pytest.fixture(scope="session")
def approver(ledger, home):
    with connect(ledger[0], key=create_key(home, "approver")) as client:
        yield client


@pytest.fixture
def subject():
    return f"s{uuid.uuid4().hex[:12]}"


@pytest.fixture
def permit(ledger, subject):
    with connect(ledger[0], key=ledger[1], subject=subject) as client:
        yield client


@pytest.fixture
def folder(tmp_path):
    return tmp_path.resolve()


class Desk:
    """The administrator and approver of one test's subject."""

    def __init__(self, permit, approver, subject):
        self.permit, self.approver, self.subject = permit, approver, subject

    def grant(self, **card):
        defaults = {"id": self.subject, "subject": self.subject, "ttl": "1h", "limit": {"calls": 100}}
        return self.permit.grant(card if "actor" in card else defaults | card)

    def calls(self, **query):
        return self.permit.list_calls(subject=self.subject, **query)["items"]

    def states(self):
        return [call["state"] for call in self.calls()]

    def review(self):
        return self.calls(state="review", wait="30s")[0]

    def rule(self, verdict):
        call = self.review()
        getattr(self.approver, verdict)(call["id"], {"digest": call["digest"]})

    def used(self):
        return self.permit.get_card(self.subject)["used"]


@pytest.fixture
def desk(permit, approver, subject):
    return Desk(permit, approver, subject)
