"""`--quick`: judge cases in random order, and stop once the rest could hardly change the verdict.

The bound is a bet (Waudby-Smith & Ramdas 2024, for drawing without replacement). A gambler stakes on each next case
that the whole test lies on one side of a share. If it does not, the game is at best fair, and by Ville's inequality the
chance that their wealth ever grows 1 / ALPHA times is at most ALPHA. So they may look, and stop, whenever they like.
"""

import math
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from wug.checks.expectation import Expectation, Findings, Rules
from wug.core.cases import Case, Note, Outcome
from wug.gate.verdict import is_under
from wug.models.model import Model

ALPHA = 0.002
"""The most that a test's verdict can differ from the full run's, for each share that its rules name."""
STAKES = {0.04: 1, 0.12: 1, 0.3: 2, 0.55: 2, 0.8: 2, 1.0: 4}
"""The shares of wealth to risk on each case, and the parts of the purse that play each. Small ones win close calls."""
FIRST_LOOK = 24
LEAST_GROWTH, MOST_GROWTH = 1.2, 3
"""Cases share their prefixes only within one look, so a look goes as far as the verdict seems to need."""


class Side(NamedTuple):
    holds: bool
    """In the cases seen."""
    evidence: float
    """That the whole test agrees. At 1, that is settled."""


def judge_quickly(test: Expectation, model: Model, cases: list[Case], seed: int) -> Findings:
    if not test.kind.casewise or test.rules.ordered_by:
        return test.judge(model, cases, seed)
    order, size = Random(f"{seed}/{test.id}").sample(range(len(cases)), len(cases)), FIRST_LOOK
    with model.remembering():
        while size < len(cases):
            drawn = sorted(order[:size])
            findings = test.judge(model, [cases[index] for index in drawn], seed)
            if findings.measures or len(findings.judgements) != size:
                break  # It judges the cases as a whole after all.
            outcomes = {index: each.outcome for index, each in zip(drawn, findings.judgements, strict=True)}
            found = evidence([outcomes[index] for index in order[:size]], len(cases), test.rules)
            if found >= 1:
                return findings.add([Note(f"--quick used {size:,} of {len(cases):,} cases")])
            size = round(size * max(LEAST_GROWTH, 1 / max(found, 1 / MOST_GROWTH)))
        return test.judge(model, cases, seed)


def evidence(outcomes: Sequence[Outcome], total: int, rules: Rules) -> float:
    """That all `total` cases get the verdict of these, which were drawn in this order. At 1, that is settled."""
    passes = [None if each == "unscorable" else each == "pass" for each in outcomes]
    scorable = [each is not None for each in passes]
    shares = [_bet(passes, total, rules.pass_rate), _bet(scorable, total, 1 - rules.max_unscorable)]
    # One shortfall fails a test, but to pass it must have none.
    shortfalls = [each.evidence for each in shares if not each.holds]
    decisive = max(shortfalls) if shortfalls else min(each.evidence for each in shares)
    return min(decisive, _bet(passes, total, rules.floor).evidence, sum(scorable) / rules.min_cases)


def _bet(hits: Sequence[bool | None], total: int, share: float) -> Side:
    """Whether at least this share are hits, among the cases that are not None."""
    import numpy as np
    from scipy.special import logsumexp

    if not share:
        return Side(True, math.inf)
    counted = [each for each in hits if each is not None]
    holds = not is_under(sum(counted) / max(len(counted), 1), share)
    # The whole test is on the sample's side if its surpluses sum to more than zero.
    surpluses = np.array([0 if each is None else each - share for each in hits]) * (1 if holds else -1)
    lead = (surpluses.cumsum() - surpluses) / (total - np.arange(len(hits)))
    worst_loss = np.maximum((share if holds else 1 - share) - lead, 1e-9)
    returns = 1 + np.outer((surpluses + lead) / worst_loss, list(STAKES))
    purses = np.array(list(STAKES.values()))
    log_wealth = logsumexp(np.log(np.maximum(returns, 1e-300)).cumsum(0), axis=1, b=purses / purses.sum())
    return Side(holds, float(log_wealth.max() / -math.log(ALPHA)))
