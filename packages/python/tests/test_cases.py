"""The cases that the TypeScript guard also passes. Their format is described in their file."""

import asyncio
import io
import json
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest
import yaml

from permit_ledger import NoEffect, Problem, Refused, Withheld, connect, current_call, using
from server import ROOT
from stand_ins import forward, listening

CASES = yaml.safe_load((ROOT / "test/guard/cases.yaml").read_text(encoding="utf-8"))
ERRORS = {"error": RuntimeError, "timeout": TimeoutError, "no_effect": NoEffect}
ENDINGS = ("refused", "problem", "withheld", "rethrown")


def make(folder, spec):
    for name, text in spec.get("files", {}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    for name, target in spec.get("links", {}).items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).unlink(missing_ok=True)
        (folder / name).symlink_to(target)


class Run:
    """One case, on one client."""

    def __init__(self, desk, folder, awaited):
        self.desk, self.folder, self.awaited = desk, folder, awaited
        self.network, self.lost, self.runs = None, set(), []

    @contextmanager
    def connected(self, url, key):
        def relay(request, body):
            if self.network == "down" or (self.network == "down_after_run" and self.runs):
                return None
            reply = forward(url, request, body)
            if self.network == "lossy" and request.path not in self.lost:
                return self.lost.add(request.path)
            return reply

        with listening(relay) as near, connect(near, key=key, subject=self.desk.subject, deadline="1s") as self.permit:
            yield

    def attempt(self, step):
        error = ERRORS[step["does"]]("from the tool") if step.get("does") in ERRORS else None

        def tool(**args):
            self.runs.append((args, current_call().id))
            if error:
                raise error
            return io.StringIO("text") if step.get("does") == "stream" else step.get("returns", "ok")

        async def async_tool(**args):
            return tool(**args)

        spec = dict(step["call"]) if isinstance(step["call"], dict) else {"name": step["call"]}
        guard = self.permit.guard(spec.pop("name"), **spec)
        try:
            with using(**step.get("options", {})):
                args = step["args"]
                return {"result": asyncio.run(guard(async_tool)(**args)) if self.awaited else guard(tool)(**args)}
        except Refused as refused:
            return {"refused": refused.reason}
        except Problem as problem:
            return {"problem": problem.code}
        except Withheld:
            return {"withheld": True}
        except tuple(ERRORS.values()) as raised:
            return {"rethrown": raised is error}

    def meanwhile(self, events):
        self.desk.review()
        make(self.folder, events)
        self.desk.rule(events["verdict"])

    def call(self, step):
        self.network, self.runs = step.get("network"), []
        with ThreadPoolExecutor() as pool:
            person = pool.submit(self.meanwhile, step["meanwhile"]) if "meanwhile" in step else None
            ending = self.attempt(step)
        assert person is None or person.result() is None
        expected = {name: step[name] for name in ENDINGS if name in step}
        assert ending == (expected or {"result": step.get("returns", "ok")}), step
        ran = [] if "refused" in step or "problem" in step else [step.get("ran_with", step["args"])]
        assert [args for args, _ in self.runs] == ran, step
        if "state" in step:
            assert self.desk.permit.get_call(self.runs[0][1])["state"] == step["state"], step

    def step(self, step):
        match step:
            case {"call": _}:
                self.call(step)
            case {"apply": document}:
                self.desk.permit.apply_catalog(document)
            case {"grant": document}:
                self.desk.grant(**document)
            case {"verdict": verdict}:
                self.desk.rule(verdict)
            case {"used": used}:
                assert self.desk.used() == used
            case _:
                pytest.fail(f"Unknown step: {step}")


@pytest.mark.parametrize("awaited", [False, True], ids=["sync", "async"])
@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case, awaited, ledger, desk, folder):
    case = json.loads(json.dumps(case).replace("$DIR", str(folder)).replace("$ID", desk.subject))
    make(folder, case)
    run = Run(desk, folder, awaited)
    with run.connected(*ledger):
        for step in case["steps"]:
            run.step(step)
