"""`--quick`: judge cases in random order, and stop once the rest could hardly change the verdict.

The test looks at its cases a fixed number of times, and each look has an equal share of the error rate, so the bound
holds whenever it stops. Exact binomial tails are on the safe side for drawing without replacement.
"""

import itertools
from collections import Counter
from random import Random

from wug.checks.expectation import Expectation, Findings, Rules
from wug.core.cases import Case, Note
from wug.gate.statistics import chance_of_so_few
from wug.models.model import Model

ALPHA = 0.002
"""The most that a test's verdict can differ from the full run's, for each share that its rules name."""
FIRST_LOOK = 24
GROWTH = 1.4


def judge_quickly(test: Expectation, model: Model, cases: list[Case], seed: int) -> Findings:
    if not test.kind.casewise or test.rules.ordered_by:
        return test.judge(model, cases, seed)
    order = Random(f"{seed}/{test.id}").sample(range(len(cases)), len(cases))
    sizes = (round(FIRST_LOOK * GROWTH**look) for look in itertools.count())
    looks = list(itertools.takewhile(lambda size: size < len(cases), sizes))
    with model.remembering():
        for size in looks:
            findings = test.judge(model, [cases[index] for index in sorted(order[:size])], seed)
            if findings.measures or len(findings.judgements) != size:
                break  # It judges the cases as a whole after all.
            if _settled(Counter(each.outcome for each in findings.judgements), test.rules, ALPHA / len(looks)):
                return findings.add([Note(f"--quick used {size:,} of {len(cases):,} cases")])
        return test.judge(model, cases, seed)


def _settled(counts: Counter[str], rules: Rules, alpha: float) -> bool:
    scorable = counts.total() - counts["unscorable"]

    def side(part: int, whole: int, share: float) -> int:
        """1 if the true share is surely at least this, -1 if it is surely under it, and otherwise 0."""
        if share == 0 or chance_of_so_few(whole - part, whole, 1 - share) < alpha:
            return 1
        return -1 if chance_of_so_few(part, whole, share) < alpha else 0

    if scorable < rules.min_cases or not side(counts["pass"], scorable, rules.floor):
        return False
    sides = [side(counts["pass"], scorable, rules.pass_rate), side(scorable, counts.total(), 1 - rules.max_unscorable)]
    return -1 in sides or 0 not in sides
