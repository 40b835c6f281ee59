"""`--screen`: judge in low precision, then judge again in float32 each case that is close enough to change."""

import math
from collections.abc import Iterable
from dataclasses import replace
from random import Random

from wug.checks.expectation import Expectation, Findings
from wug.core.cases import TOLERANCE, Case, Judgement, Note
from wug.models.model import Model

FEWEST_CASES = 256
CALIBRATION = 16
AUDIT = 8
DEVIATIONS = 5
HEADROOM = 1.5
"""The band is this many standard deviations of the error, or this many times the largest error, whichever is wider."""


def judge_screened(test: Expectation, model: Model, cases: list[Case], seed: int) -> Findings:
    if not test.kind.screenable or len(cases) < FEWEST_CASES:
        return test.judge(model, cases, seed)
    if (double := model.approximation) is None:
        return test.judge(model, cases, seed).add([Note("--screen gains nothing on this model and device")])
    findings, rng = test.judge(double, cases, seed), Random(f"{seed}/{test.id}")
    rough = findings.judgements
    exact: dict[int, Judgement] = {}

    def rescore(indices: Iterable[int]) -> list[float]:
        fresh = sorted(set(indices) - exact.keys())
        exact.update(zip(fresh, test.judge(model, [cases[index] for index in fresh], seed).judgements, strict=True))
        return [_error(rough[index], exact[index]) for index in fresh]

    # The closest calls need float32 anyway, so they calibrate for free; the band widens as more errors are seen.
    by_closeness = sorted(range(len(cases)), key=lambda index: abs(rough[index].margin or 0))
    scored = [index for index in by_closeness if rough[index].margin is not None]
    errors = rescore(scored[:CALIBRATION]) or [0.0]
    while True:
        deviation = math.sqrt(sum(error**2 for error in errors) / len(errors))
        band = TOLERANCE + max(DEVIATIONS * deviation, HEADROOM * max(errors))
        if not (more := rescore(index for index in scored if abs(rough[index].margin or 0) <= band)):
            break
        errors += more
    rescore(set(by_closeness) - set(scored))
    outside = [index for index in range(len(cases)) if index not in exact]
    if any(error > band - TOLERANCE for error in rescore(rng.sample(outside, min(AUDIT, len(outside))))):
        return test.judge(model, cases, seed).add([Note("--screen failed its audit, so every score is exact")])
    findings.judgements = [exact.get(index) or replace(each, approximate=True) for index, each in enumerate(rough)]
    return findings.add([Note(f"--screen left {len(cases) - len(exact):,} scores approximate, all beyond ±{band:.2g}")])


def _error(rough: Judgement, exact: Judgement) -> float:
    if rough.margin is None or exact.margin is None or rough.margin == exact.margin:
        return 0.0 if rough.outcome == exact.outcome else math.inf
    return abs(rough.margin - exact.margin)
