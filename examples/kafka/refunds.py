"""Asks the ledger through Kafka with an ordinary client. docs/reference/kafka.md says how to run it."""

import json
import os
import time
from base64 import b64decode, b64encode, urlsafe_b64decode
from datetime import datetime, timezone
from pathlib import Path
from urllib.request import urlopen
from uuid import uuid4

from confluent_kafka import Consumer, Producer, TopicPartition
from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from cryptography.hazmat.primitives.serialization import load_pem_private_key

TENANT, KEY_NAME = "default", "refunds"
BROKERS = {"bootstrap.servers": os.getenv("PERMIT_KAFKA", "localhost:9092")}
TOPIC = os.getenv("PERMIT_KAFKA_PREFIX", "") + "permit."

private_key = load_pem_private_key(Path(os.getenv("KEY_FILE", "refunds.key")).read_bytes(), None)
with urlopen(os.getenv("PERMIT_URL", "http://127.0.0.1:7468") + "/.well-known/jwks.json") as jwks:
    ledger_keys = {
        key["kid"].encode(): Ed25519PublicKey.from_public_bytes(urlsafe_b64decode(key["x"] + "="))
        for key in json.load(jwks)["keys"]
    }

producer = Producer({**BROKERS, "compression.type": os.getenv("COMPRESSION", "none")})
consumer = Consumer({**BROKERS, "group.id": str(uuid4()), "enable.auto.commit": False})
# Find the end of the decisions before asking, so that no answer is missed.
decisions = TOPIC + "decisions"
partitions = [TopicPartition(decisions, n) for n in consumer.list_topics(decisions, 30).topics[decisions].partitions]
consumer.assign([TopicPartition(decisions, p.partition, consumer.get_watermark_offsets(p, 30)[1]) for p in partitions])


def publish(topic: str, kind: str, event_id: str, data: dict) -> None:
    now = datetime.now(timezone.utc).isoformat()
    event = {"specversion": "1.0", "type": kind, "source": "refunds", "id": event_id, "time": now, "data": data}
    value = json.dumps(event).encode()
    headers = {"permit-key": KEY_NAME, "permit-signature": b64encode(private_key.sign(value))}
    producer.produce(TOPIC + topic, key=TENANT, value=value, headers=headers)
    if producer.flush(30):
        raise TimeoutError("The brokers did not take the message.")


def ask(call: dict) -> dict:
    call_id, attempt = str(uuid4()), str(uuid4())
    publish("intents", "permit.intent.v1", call_id, {**call, "attempt": attempt})
    deadline = time.monotonic() + 30
    while time.monotonic() < deadline:
        message = consumer.poll(1)
        if message is None or message.error():
            continue
        try:
            headers = dict(message.headers())
            ledger_keys[headers["permit-key"]].verify(b64decode(headers["permit-signature"]), message.value())
        except (InvalidSignature, KeyError, TypeError, ValueError):
            continue
        event = json.loads(message.value())
        answer = event["data"]
        addressed = (event["type"], event.get("tenant"), event.get("sender"), answer.get("id"), answer.get("attempt"))
        if addressed == ("permit.decision.v1", TENANT, KEY_NAME, call_id, attempt):
            return answer
    raise TimeoutError("No answer came, so nothing may run. Look in permit.dead-letters.")


for order in ["B-1", "B-2", "B-3"]:
    answer = ask({"subject": "refund-agent", "tool": "refund", "args": {"order": order, "amount": 40}})
    if answer["decision"] != "allow":
        print(f"refused {order}: {answer['reason']}")
        continue
    in_time = datetime.now(timezone.utc) < datetime.fromisoformat(answer["run_by"].replace("Z", "+00:00"))
    if in_time:
        # A real one would give the call's id to the payment provider as the idempotency key.
        print(f"paid 40 for {order} as {answer['call']}")
    status = "succeeded" if in_time else "failed"
    publish("receipts", "permit.receipt.v1", str(uuid4()), {"call": answer["call"], "status": status})

consumer.close()
