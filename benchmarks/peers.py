"""wug beside lm-eval, minicons and transformers' pipeline: `python -m benchmarks.peers [NAME ...]`.

Both sides are loaded and warmed up first, wug's weights are packed, and the score cache is off. wug's time runs from
its spec to its verdict. Scores and verdicts must agree, or the command fails. With a GPU, both sides use it, and the
work and the peers' batches are larger.
"""

import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple
from unittest import mock

import numpy as np
import torch

import wug
from benchmarks.machine import count_operations, description, matmul_rate, timed
from replication.table import reference_data
from wug.checks.expectation import Expectation
from wug.core.cases import TOLERANCE, Judgement
from wug.core.errors import Location
from wug.gate.screening import judge_screened
from wug.gate.verdict import assess
from wug.specs.compiler import compile_test

GPT2, BERT, NLI = "openai-community/gpt2", "google-bert/bert-base-uncased", "cross-encoder/nli-MiniLM2-L6-H768"
BLIMP = {"kind": "pairs", "good": "{sentence_good}", "bad": "{sentence_bad}"}
NOUNS = ["pilot", "tailor", "judge", "singer", "doctor", "farmer"]
VERBS = ["smile", "wait", "laugh", "travel", "complain"]
TEMPLATE = {
    "kind": "pairs",
    "words": {
        "noun": [{"sg": noun, "pl": f"{noun}s"} for noun in NOUNS],
        "verb": [{"sg": f"{verb}s", "pl": verb} for verb in VERBS],
        "clause": ["trusted", "admired"],
    },
    "cases": [{"n": "sg", "other": "pl"}, {"n": "pl", "other": "sg"}],
    "good": "The {noun[n]} that the {noun2[other]} {clause} {verb[n]}.",
    "bad": "The {noun[n]} that the {noun2[other]} {clause} {verb[other]}.",
}
WARM_UP = [" ".join(["word"] * length) for length in (3, 4, 5, 6, 20)]
AGREEMENT = 2e-3
ON_GPU = torch.cuda.is_available()
DEVICE, PEER_BATCH = ("cuda", 512) if ON_GPU else ("cpu", 32)
PARADIGMS, HANS_ITEMS = (34, 30_000) if ON_GPU else (2, 1000)

TOTALS: Counter[str] = Counter()

Peer = Callable[[Sequence[Any]], Sequence[Any]]


class Run(NamedTuple):
    seconds: float
    judgements: list[Judgement]
    operations: int


class Result(NamedTuple):
    work: str
    peer: str
    peer_seconds: float
    ours: Run
    sharing_seconds: float | None
    difference: float
    changed: int


def compiled(keys: dict[str, Any]) -> Expectation:
    return compile_test({"name": "benchmark", **keys}, lambda _: Location(Path.cwd() / "spec"), capability="")[0]


def run_wug(name: str, specs: list[dict[str, Any]], *, screen: bool = False) -> Run:
    model = wug.load_model(name, device=DEVICE, score_cache="off")
    with mock.patch("wug.engine.kernels.ROWS_BEFORE_PACKING", 0):
        for each in filter(None, [model, screen and model.approximation]):
            (each.classify_all if name == NLI else each.logprobs)(WARM_UP)
    TOTALS.clear()

    def work() -> list[Judgement]:
        judgements = []
        for test in map(compiled, specs):
            findings = judge_screened(test, model, test.cases()[0], 0) if screen else test.run(model)
            judgements += assess(test, findings).findings.judgements
        return judgements

    return Run(*timed(work), TOTALS["operations"])


def without_kernels(name: str, specs: list[dict[str, Any]]) -> float | None:
    if ON_GPU:
        return None
    with mock.patch("wug.engine.runner.kernels_for", return_value=None):
        return run_wug(name, specs).seconds


def lm_eval(dtype: str) -> Peer:
    from lm_eval.api.instance import Instance
    from lm_eval.models.huggingface import HFLM

    model = HFLM(GPT2, device=DEVICE, dtype=dtype, batch_size=PEER_BATCH)

    def score(texts: Sequence[str]) -> list[float]:
        requests = [Instance("loglikelihood", {}, ("", text), index) for index, text in enumerate(texts)]
        return [logprob for logprob, _ in model.loglikelihood(requests, disable_tqdm=True)]

    return score


def minicons() -> Peer:
    from minicons.scorer import MaskedLMScorer

    model = MaskedLMScorer(BERT, DEVICE)
    model.tokenizer.batch_encode_plus = model.tokenizer.__call__  # transformers 5 dropped the name.
    options = {"reduction": lambda scores: scores.sum().item(), "PLL_metric": "within_word_l2r"}
    size = PEER_BATCH // 2
    return lambda texts: [
        score
        for start in range(0, len(texts), size)
        for score in model.sequence_score(texts[start : start + size], **options)
    ]


def peer_pairs(peer: Peer, judgements: Sequence[Judgement]) -> tuple[float, np.ndarray]:
    peer(WARM_UP)
    seconds, scores = timed(lambda: peer([text for each in judgements for text in each.inputs]))
    return seconds, np.reshape(scores, (-1, 2))


def changed(judgements: Sequence[Judgement], margins: Sequence[float]) -> int:
    return sum(
        (each.outcome == "pass") != (margin > TOLERANCE) for each, margin in zip(judgements, margins, strict=True)
    )


def pairs(work: str, name: str, specs: list[dict[str, Any]], peer_name: str, peer: Peer) -> Result:
    judgements = (ours := run_wug(name, specs)).judgements
    peer_seconds, scores = peer_pairs(peer, judgements)
    difference = np.abs(scores - [each.scores for each in judgements]).max()
    sharing = without_kernels(name, specs)
    return Result(work, peer_name, peer_seconds, ours, sharing, difference, changed(judgements, scores @ [1, -1]))


def paradigms() -> list[dict[str, Any]]:
    """Evenly spaced, in alphabetical order."""
    paths = sorted((reference_data() / "blimp").glob("*.jsonl"))
    return [BLIMP | {"cases": path} for path in paths[:: len(paths) // PARADIGMS]]


def blimp() -> Iterator[Result]:
    yield pairs(f"GPT-2, {PARADIGMS} BLiMP paradigms", GPT2, paradigms(), "lm-eval", lm_eval("float32"))


def template() -> Iterator[Result]:
    yield pairs("GPT-2, a full template of 600 pairs", GPT2, [TEMPLATE], "lm-eval", lm_eval("float32"))


def pll() -> Iterator[Result]:
    specs = [spec | {"sample": 20} for spec in paradigms()]
    yield pairs(f"BERT-base PLL, {20 * PARADIGMS} BLiMP pairs", BERT, specs, "minicons", minicons())


def hans() -> Iterator[Result]:
    from transformers import pipeline

    [path] = (reference_data() / "hans").glob("heuristics*")
    keys = {"kind": "label", "premise": "{sentence1}", "hypothesis": "{sentence2}", "label": "{gold_label}"}
    # Drawn beforehand, for the peer does not read the other 29,000 rows either.
    drawn = compiled(keys | {"cases": path, "format": "tsv", "sample": HANS_ITEMS}).cases()[0]
    specs = [keys | {"cases": [case.slots for case in drawn]}]
    judgements = (run := run_wug(NLI, specs)).judgements
    peer = pipeline("text-classification", NLI, device=DEVICE, batch_size=PEER_BATCH)
    peer(WARM_UP)
    peer_seconds, found = timed(
        lambda: peer([{"text": each.inputs[0], "text_pair": each.inputs[1]} for each in judgements])
    )
    both = list(zip(judgements, found, strict=True))
    difference = max(abs(max(ours.scores) - np.log(theirs["score"])) for ours, theirs in both)
    labels = sum(ours.predicted != theirs["label"].lower() for ours, theirs in both)
    work = f"MiniLM, {HANS_ITEMS:,} HANS items"
    yield Result(work, "pipeline", peer_seconds, run, without_kernels(NLI, specs), difference, labels)


def screen() -> Iterator[Result]:
    """Here the peer is approximate too, so wug is held against its own exact run."""
    judgements = (run := run_wug(GPT2, paradigms(), screen=True)).judgements
    peer_seconds, scores = peer_pairs(lm_eval("bfloat16"), judgements)
    exact = run_wug(GPT2, paradigms()).judgements
    rescored = [(one, other) for one, other in zip(judgements, exact, strict=True) if not one.approximate]
    difference = max(np.abs(np.subtract(one.scores, other.scores)).max() for one, other in rescored)
    peer = f"lm-eval in bfloat16, which changes {changed(exact, scores @ [1, -1])} verdicts"
    ours = changed(exact, [each.margin or 0 for each in judgements])
    yield Result(f"GPT-2, {PARADIGMS} BLiMP paradigms, `--screen`", peer, peer_seconds, run, None, difference, ours)


def main(names: list[str]) -> None:
    benchmarks = {each.__name__: each for each in (blimp, template, pll, hans, *([] if ON_GPU else [screen]))}
    print(description(ON_GPU), end="\n\n")
    count_operations(TOTALS)
    print("| Work | Peer | Peer's | wug's | Ratio | Sharing | Kernels | Ceiling | Difference | Verdicts changed |")
    print("|---|---|--:|--:|--:|--:|--:|--:|--:|--:|")
    agreed = True
    for result in (result for name in names or benchmarks for result in benchmarks[name]()):
        work, peer, theirs, (ours, _, operations), sharing, difference, verdicts = result
        ceiling = theirs / (operations / matmul_rate()) if operations else 0
        parts = f"{theirs / sharing:.1f}x | {sharing / ours:.2f}x | {ceiling:.1f}x" if sharing else " |  | "
        times = f"{theirs:.3g} s | {ours:.3g} s | **{theirs / ours:.1f}x**"
        print(f"| {work} | {peer} | {times} | {parts} | {difference:.0e} | {verdicts} |", flush=True)
        agreed &= difference < AGREEMENT and not verdicts
    sys.exit(0 if agreed else "The scores or verdicts disagree.")


if __name__ == "__main__":
    main(sys.argv[1:])
