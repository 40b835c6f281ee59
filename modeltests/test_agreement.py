"""Each capability in this folder is written as a decorated function; specs/ has many more as YAML."""

from itertools import permutations

import pytest

import wug

pytestmark = [pytest.mark.capability("Subject-verb agreement")]

PEOPLE = ["pilot", "tailor", "judge", "singer", "doctor", "farmer"]
VERBS = ["smile", "wait", "laugh", "travel", "complain"]


@wug.pairs(pass_rate=0.85, method="target", marks="agreement", source="Marvin & Linzen (2018)")
def test_agreement_across_a_relative_clause():
    """The model gives the verb the number of the noun inside the relative clause."""
    for subject, other in permutations(PEOPLE, 2):
        for verb in VERBS:
            singular, plural = f"The {subject} that the {other}s admired", f"The {subject}s that the {other} admired"
            yield f"{singular} {verb}s.", f"{singular} {verb}."
            yield f"{plural} {verb}.", f"{plural} {verb}s."


def test_agreement_in_one_sentence(model):
    assert model.logprob("The keys to the cabinet are here.") > model.logprob("The keys to the cabinet is here.")
