"""A real `transformers serve` on loopback, against the same model loaded here."""

import socket
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest

import wug
from wug.models.abilities import Prompt

pytestmark = pytest.mark.slow

MODEL = "HuggingFaceTB/SmolLM2-135M-Instruct"
SPEC = """
tests:
  - name: capitals
    kind: answer
    prompt: What is the capital of {country}?
    cases: [{country: France, answer: Paris}, {country: Japan, answer: Tokyo}]
    match: contains
  - {name: a wrong answer, kind: answer, prompt: "What is the capital of France?", answer: Rome, match: contains}
  - {name: scores, kind: pairs, good: The keys are here., bad: The keys is here.}
"""


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    log = tmp_path_factory.mktemp("serve") / "log"
    options = ["--host=127.0.0.1", f"--port={port}", "--device=cpu", "--dtype=float32"]
    command = [Path(sys.executable).with_name("transformers"), "serve", *options]
    with log.open("w") as output, subprocess.Popen(command, stdout=output, stderr=output) as server:
        try:
            deadline = time.monotonic() + 600
            while not is_up(port):
                assert server.poll() is None, log.read_text()
                assert time.monotonic() < deadline, log.read_text()
                time.sleep(0.5)
            yield f"http://127.0.0.1:{port}/v1#{MODEL}"
        finally:
            server.kill()


def is_up(port):
    try:
        return httpx.get(f"http://127.0.0.1:{port}/health", trust_env=False).is_success
    except httpx.TransportError:
        return False


def test_generation_tests_run_and_scoring_tests_are_refused(address, run_wug):
    run = run_wug(f"--model={address}", spec=SPEC)
    # Older servers have no /completions at all, and a request that fails is an error.
    lacks_completions = httpx.get(address.partition("#")[0] + "/completions", trust_env=False).status_code == 404
    refused = "error" if lacks_completions else "skipped"
    assert [test["outcome"] for test in run.results["tests"]] == ["passed", "failed", refused], run.output


def test_the_server_and_the_local_model_give_the_same_text(address):
    prompts = [Prompt(text, 8) for text in ("Name a colour.", "What do bees make?", "Count from one to ten in words.")]
    served, local = (wug.load_model(source, score_cache="off").complete(prompts) for source in (address, MODEL))
    assert list(served) == list(local)
