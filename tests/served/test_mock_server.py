"""The served backend against a mock on loopback that answers in vLLM's format, and fails in the ways servers do."""

import json
import re
import threading
import time
from email.utils import formatdate
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

import wug
from wug.models.abilities import Passage, Prompt, Unscorable
from wug.models.served import client

KEY = "sk-a-secret-of-some-length"


class Mock(ThreadingHTTPServer):
    """Each token's log-probability is minus its length. `script` holds mishaps for the next requests."""

    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.address = f"http://127.0.0.1:{self.server_port}/v1#toy"
        self.script, self.seen, self.models = [], [], ["toy"]
        self.adds_bos = self.echoes = True
        self.finished = threading.Event()

    def handle_error(self, request, client_address):
        """A client that has timed out hangs up."""

    def reply_to(self, path, body):
        if path == "/v1/models":
            return {"object": "list", "data": [{"id": name, "object": "model"} for name in self.models]}
        if path == "/v1/chat/completions":
            return chat_reply(body["messages"][0]["content"].upper())
        tokens = re.findall(r"<bos>|\s*\w+|\s*[^\w\s]", body["prompt"])
        if self.adds_bos and body.get("add_special_tokens", True):
            tokens = ["<s>", " " + tokens[0], *tokens[1:]]
        shown = [*tokens, " next"] if self.echoes and body.get("echo") else [" next"]
        values = [None if len(shown) > 1 else -5.0, *(-float(len(token.strip())) for token in shown[1:])]
        offsets = [len("".join(shown[:count])) for count in range(len(shown))]
        tops = [value and {token: value} for token, value in zip(shown, values, strict=True)]
        logprobs = {"tokens": shown, "token_logprobs": values, "text_offset": offsets, "top_logprobs": tops}
        choice = {"index": 0, "text": "".join(shown), "logprobs": logprobs, "finish_reason": "stop"}
        return {"choices": [choice], "usage": {"prompt_tokens": len(tokens), "completion_tokens": 1}}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "null")
        self.server.seen.append((self.headers.get("Authorization"), body))
        mishap = self.server.script.pop(0) if self.server.script else lambda handler: False
        if mishap(self) is False:
            self.send(200, self.server.reply_to(self.path, body))

    do_GET = do_POST

    def send(self, status, content, headers=()):
        data = content if isinstance(content, bytes) else json.dumps(content).encode()
        self.send_response(status)
        for name, value in {"Content-Length": len(data), **dict(headers)}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *args):
        pass


def chat_reply(content, finish_reason="stop", tokens=32):
    choice = {"index": 0, "message": {"role": "assistant", "content": content}, "finish_reason": finish_reason}
    return {"choices": [choice], "usage": {"completion_tokens": tokens}}


def answering(*response):
    return lambda handler: handler.send(*response)


def hanging(handler):
    handler.server.finished.wait(30)


def trickling(handler):
    handler.send(200, b"", {"Content-Length": 10**6})
    while not handler.server.finished.wait(0.02):
        handler.wfile.write(b" ")


@pytest.fixture
def server(monkeypatch):
    monkeypatch.setenv("WUG_SERVER_BACKOFF", "0.001")
    monkeypatch.setenv("WUG_SERVER_RETRIES", "2")
    monkeypatch.setenv("WUG_API_KEY", KEY)
    with Mock() as mock:
        threading.Thread(target=mock.serve_forever, args=(0.01,), daemon=True).start()
        yield mock
        mock.finished.set()
        mock.shutdown()


@pytest.fixture
def waits(monkeypatch):
    """The pauses between attempts, recorded in place of being taken."""
    taken = []

    class Impatient(threading.Event):
        def wait(self, timeout=None):
            taken.append(timeout)
            return self.is_set()

    monkeypatch.setattr(client, "Event", Impatient)
    return taken


def test_answers_keep_their_order(server):
    prompts = [Prompt(f"say {number}") for number in range(40)]
    assert [each.text for each in wug.load_model(server.address).complete(prompts)] == [p.text.upper() for p in prompts]
    assert {(key, body["model"], body["temperature"]) for key, body in server.seen} == {(f"Bearer {KEY}", "toy", 0)}


def test_requests_are_concurrent(server):
    together = threading.Barrier(8, timeout=20)
    server.script = [lambda handler: together.wait() is None] * 8
    assert len(list(wug.load_model(server.address).complete(Prompt(str(number)) for number in range(8)))) == 8
    assert not together.broken


def test_the_only_model_needs_no_name(server):
    bare = server.address.removesuffix("/v1#toy")
    assert wug.load_model(bare).generate("hi") == "HI"
    server.models = ["a", "b"]
    with pytest.raises(wug.WugError, match="add #NAME"):
        wug.load_model(bare).generate("hi")


def test_scores_cover_the_prompt_and_nothing_more(server):
    model = wug.load_model(server.address)
    assert model.logprob("A keys are.") == -(1 + 4 + 3 + 1)
    assert model.logprob("A keys are.", bos=False) == -(4 + 3 + 1)
    assert model.logprob(" are.", context="A keys") == -(3 + 1)
    [score] = model.score([Passage("A keys are.", span=(2, 10))])
    assert (score.logprobs, score.starts) == ((-4, -3), (2, 7))


def test_the_first_word_is_never_left_unscored(server, monkeypatch):
    server.adds_bos = False
    with pytest.raises(wug.WugError, match="WUG_SERVER_BOS"):
        wug.load_model(server.address).logprob("These are.")
    monkeypatch.setenv("WUG_SERVER_BOS", "<wrong>")
    with pytest.raises(wug.WugError, match="must be one token"):
        wug.load_model(server.address).logprob("These are.")
    monkeypatch.setenv("WUG_SERVER_BOS", "<bos>")
    assert wug.load_model(server.address).logprob("These are.") == -9


def test_a_server_that_ignores_echo_is_refused(server):
    server.echoes = False
    with pytest.raises(wug.Unsuitable, match="no log-probabilities for the prompt"):
        wug.load_model(server.address).logprob("The keys are.")


def test_scores_that_stop_short_are_an_error(server):
    model = wug.load_model(server.address)
    model.logprob("The keys are.")
    server.echoes = False
    with pytest.raises(wug.WugError, match="do not cover the prompt"):
        model.logprob("The key is.")


PASSING_TROUBLES = {
    "status 429": answering(429, {"error": "slow down"}),
    "status 500": answering(500, b"oops"),
    "status 503": answering(503, b"loading"),
    "no reply within": hanging,
    "no reply within 0.5 s": trickling,
    "connection failed": answering(200, b'{"choi', {"Content-Length": 500}),
    "cut off": answering(200, b'{"choices": [{"mess'),
}


@pytest.mark.parametrize(("message", "mishap"), PASSING_TROUBLES.items(), ids=PASSING_TROUBLES)
def test_passing_trouble_is_retried_and_lasting_trouble_is_an_error(server, monkeypatch, message, mishap):
    if "reply within" in message:
        monkeypatch.setenv("WUG_SERVER_TIMEOUT", "0.5")
    model = wug.load_model(server.address)
    server.script = [mishap]
    assert model.generate("hi") == "HI"
    server.script = [mishap] * 3
    with pytest.raises(wug.WugError, match=f"after 3 attempts.*{message}"):
        model.generate("hi")


@pytest.mark.parametrize(
    ("mishap", "message"),
    [
        (answering(404, b"no such model"), "status 404: no such model"),
        (answering(307, b"", {"Location": "/elsewhere"}), "status 307"),
        (answering(429, b"", {"Retry-After": 3600}), "a wait of over"),
        (answering(200, {"choices": []}), "not in the OpenAI format"),
        (answering(200, chat_reply("Par", "abort")), "unfinished"),
        (answering(200, chat_reply("Par", None)), "unfinished"),
        (answering(200, chat_reply("Par", "length", tokens=2)), "cut off at 2 of 32"),
        (answering(200, chat_reply(None, "length")), "has no text"),
    ],
)
def test_other_failures_are_errors_at_once(server, mishap, message):
    server.script = [mishap]
    with pytest.raises(wug.WugError, match=message):
        wug.load_model(server.address).generate("hi")
    assert len(server.seen) == 1


def test_pauses_grow_and_follow_retry_after(server, waits, monkeypatch):
    monkeypatch.setenv("WUG_SERVER_BACKOFF", "1")
    monkeypatch.setenv("WUG_SERVER_RETRIES", "4")
    later = formatdate(time.time() + 100, usegmt=True)
    server.script = [answering(503, b"")] * 2 + [answering(429, b"", {"Retry-After": when}) for when in (30, later)]
    assert wug.load_model(server.address).generate("hi") == "HI"
    assert 1 <= waits[0] < 2 <= waits[1] < waits[2] == 30 < waits[3] <= 100


def test_one_failure_abandons_the_rest(server):
    server.script = [answering(404, b"")] * 200
    with pytest.raises(wug.WugError, match="404"):
        list(wug.load_model(server.address).complete(Prompt(str(number)) for number in range(200)))
    assert len(server.seen) < 200


def test_text_beyond_the_context_is_unscorable(server):
    server.script = [answering(400, {"message": "This model's maximum context length is 8 tokens."})]
    assert isinstance(next(wug.load_model(server.address).complete([Prompt("long")])), Unscorable)


@pytest.mark.parametrize("setting", [{"dtype": "float16"}, {"revision": "v2"}, {"task": "masked"}])
def test_a_setting_that_a_server_cannot_follow_is_refused(server, setting):
    with pytest.raises(wug.WugError, match="a server"):
        wug.load_model(server.address, **setting)


def test_openais_key_goes_to_no_other_server(server, monkeypatch):
    monkeypatch.delenv("WUG_API_KEY")
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    wug.load_model(server.address).generate("hi")
    assert server.seen[0][0] is None


def test_an_address_with_a_password_is_refused_without_showing_it(server):
    with pytest.raises(wug.WugError, match="no password") as refusal:
        wug.load_model(server.address.replace("//", f"//me:{KEY}@"))
    assert KEY not in str(refusal.value)
    assert not server.seen


SPEC = """
tests:
  - {name: reply, kind: answer, prompt: hi, answer: hi}
  - {name: pair, kind: pairs, good: It is., bad: It are.}
"""


@pytest.mark.parametrize("status", [401, 400, 500])
def test_a_failed_request_is_an_error_in_which_the_key_is_hidden(server, run_wug, pytester, status):
    server.script = [answering(status, f"your key {KEY} is wrong".encode())] * 20
    run = run_wug(f"--model={server.address}", "--showlocals", "--log-level=DEBUG", "--junitxml=j.xml", spec=SPEC)
    assert [test["outcome"] for test in run.results["tests"]] == ["error", "error"]
    assert KEY not in run.output
    assert not [path for path in pytester.path.rglob("*") if path.is_file() and KEY.encode() in path.read_bytes()]


def test_answers_are_kept_between_runs_only_for_a_stated_version(server, run_wug, monkeypatch):
    def requests_in_a_run():
        server.seen.clear()
        assert run_wug(f"--model={server.address}", "--score-cache=cache", spec=SPEC).ret == 0
        return len(server.seen)

    assert requests_in_a_run() == requests_in_a_run() > 0
    monkeypatch.setenv("WUG_SERVER_VERSION", "1")
    assert requests_in_a_run() > 0 == requests_in_a_run()
    monkeypatch.setenv("WUG_SERVER_VERSION", "2")
    assert requests_in_a_run() > 0
