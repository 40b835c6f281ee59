import math
import re

import pytest

import wug
from wug.core.errors import Unsuitable, WugError
from wug.language.formal.catalogue import named_language
from wug.models.abilities import Backend, Score, Unscorable


def outcomes(found):
    return {each.outcome for each in found.judgements}


def first_failure(found):
    return next(each for each in found.judgements if each.outcome != "pass")


def acceptor(accepts, **settings):
    return wug.wrap(lambda text: "accept" if accepts(text) else "reject", **settings)


@pytest.mark.parametrize("kind", ["membership", "next_symbol"])
def test_an_exact_counter_passes_at_every_n(counter, findings, kind):
    found = findings(counter(), kind, language="anbn", sizes=[1, 120])
    assert len(found.judgements) == 120
    assert outcomes(found) == {"pass"}


def test_a_leaky_counter_fails_from_the_n_that_its_leak_predicts(counter, findings):
    kept = 1 / (1 + math.exp(-6))

    def is_right(n):
        count = sum(kept**step for step in range(n))
        owing = [math.tanh(count := kept * count - 1) > 0.4 for _ in range(n)]
        return owing == [True] * (n - 1) + [False]

    n = next(n for n in range(1, 60) if not is_right(n))
    failure = first_failure(findings(counter(6), "membership", language="anbn", sizes=[1, 60]))
    assert failure.case.slots["n"] == str(n) != "1"
    step = first_failure(findings(counter(6), "next_symbol", language="anbn", sizes=[1, 60]))
    assert step.case.slots["n"] == str(n)
    assert step.reason == "after 'a¹⁶b¹⁵' it rules out 'b'"


@pytest.mark.parametrize("answer", [True, False])
def test_one_answer_to_everything_passes_no_case(findings, answer):
    assert outcomes(findings(acceptor(lambda text: answer), "membership", language="dyck2", sizes=[2, 12])) == {"fail"}


def test_equal_counts_in_the_wrong_order_are_caught(findings):
    found = findings(
        acceptor(lambda text: text.count("a") == text.count("b")), "membership", language="anbn", sizes=[2, 9]
    )
    assert outcomes(found) == {"fail"}
    assert first_failure(found).reason == "accepts 'abab', which is not in the language"


def test_an_undecided_model_ties(findings):
    model = wug.wrap(lambda text: {"accept": 0.5, "reject": 0.5})
    assert outcomes(findings(model, "membership", language="anbn", sizes=[1, 3])) == {"tie"}


def test_controls_solve_just_the_languages_that_are_shallow_in_their_way(findings):
    model = acceptor(lambda text: True)
    local, counted = (findings(model, "membership", language=x, sizes=[6, 12]).measures for x in ("tomita4", "tomita6"))
    assert local["trigrams_only"] == 1
    assert local["length_only"] < 0.05
    assert counted["counts_only"] == 1
    assert counted["trigrams_only"] < 0.1


def test_cases_go_by_depth_and_survive_a_wider_range(findings):
    model = acceptor(named_language("dyck1").__contains__)
    few, more = (findings(model, "membership", language="dyck1", by="depth", sizes=[1, n]).judgements for n in (4, 6))
    assert more[: len(few)] == few
    assert {each.case.slots["depth"] for each in more} == set("123456")


def test_a_classifier_with_other_labels_needs_label(findings):
    model = wug.wrap(lambda text: "Yes" if re.fullmatch("(ab)*", text) else "No", labels=["yes", "no"])
    keys = {"language": {"regex": "(ab)*"}, "sizes": [0, 10]}
    assert outcomes(findings(model, "membership", label="YES", **keys)) == {"pass"}
    with pytest.raises(Unsuitable, match="name the label"):
        findings(model, "membership", **keys)
    with pytest.raises(WugError, match="did you mean 'yes'"):
        findings(model, "membership", label="yess", **keys)


class TextModel(Backend):
    """Knows Dyck-2 to a depth, and beyond it prefers the round bracket."""

    task = "causal"

    def __init__(self, depth, context=1000):
        self.depth, self.context = depth, context

    def score(self, passages):
        return [self._score(each.context.removeprefix("Go:").replace(" ", ""), each.text.strip()) for each in passages]

    def _score(self, prefix, symbol):
        if len(prefix) >= self.context:
            return Unscorable("too long")
        dyck = named_language("dyck2")
        legal = dyck.next_symbols(prefix)[-1] if dyck.sizes(prefix)["depth"] <= self.depth else "([)"
        return Score((-9.0 if symbol.replace(".", "<end>") in legal else -20.0,), (0,))


@pytest.mark.parametrize("keys", [{}, {"method": "rank", "among": ")]", "prompt": "Go:"}])
def test_a_model_of_text_reads_spaced_symbols(findings, keys):
    found = findings(wug.wrap(TextModel(2)), "next_symbol", language="dyck2", by="depth", sizes=[1, 3], **keys)
    assert first_failure(found).case.slots["depth"] == "3"


def test_a_string_beyond_the_context_is_unscorable(findings):
    found = findings(wug.wrap(TextModel(9, context=5)), "next_symbol", language="dyck2", sizes=[2, 8])
    assert {(int(each.case.slots["length"]) > 4, each.outcome) for each in found.judgements} == {
        (False, "pass"),
        (True, "unscorable"),
    }


def test_a_string_with_nothing_to_rank_does_not_pass(findings):
    found = findings(wug.wrap(TextModel(9)), "next_symbol", language="dyck2", sizes=[2, 4], method="rank", among="([")
    assert outcomes(found) == {"unscorable"}


def test_a_model_that_cannot_take_a_test_skips_it(counter, findings):
    with pytest.raises(Unsuitable, match="cannot read '\\('"):
        findings(counter(), "membership", language="dyck1", sizes=[2, 4])
    with pytest.raises(Unsuitable, match="left-to-right"):
        findings(acceptor(bool), "next_symbol", language="anbn", sizes=[1, 2])
    with pytest.raises(Unsuitable, match="left-to-right"):
        findings(wug.wrap(lambda text: -1.0, task="masked"), "membership", language="anbn", sizes=[1, 2])
    with pytest.raises(Unsuitable, match="cannot read"):
        counter().logprob("The keys are here.")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"language": "dyck1", "sizes": [3, 3]}, "no string whose length"),
        ({"language": "dyck1", "sizes": [9, 2]}, "no string whose length"),
        ({"language": "anbn", "sizes": [1, 2], "by": "depth"}, "unknown measure of size"),
        ({"language": "dyck1", "sizes": [1, 2000]}, "narrow `sizes`"),
        ({"language": {"grammar": {"S": ["a S", ""]}}, "sizes": [1, 201]}, "limited to 200"),
        ({"language": "anbm", "sizes": [1, 2]}, "did you mean 'anbn'"),
    ],
)
def test_bad_keys_are_refused(findings, keys, message):
    with pytest.raises(WugError, match=message):
        findings(acceptor(bool), "membership", **keys)
