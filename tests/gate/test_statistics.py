import numpy as np
import pytest
from scipy import stats

from replication import gate
from wug import Case, Judgement
from wug.gate.baseline import _move
from wug.gate.results import CaseRecord
from wug.gate.statistics import Tally, chance_of_drop, interval
from wug.gate.verdict import percent


def tally(values, words=None):
    cases = [Case({}, {"w": str(word)}, ("w",)) for word in words] if words is not None else [Case({})] * len(values)
    return Tally.of([Judgement(case, (str(n),), "pass") for n, case in enumerate(cases)], values)


@pytest.mark.parametrize(("passes", "count"), [(0, 10), (1, 1), (3, 10), (712, 1000), (50, 50)])
def test_independent_cases_get_clopper_pearson(passes, count):
    expected = stats.binomtest(passes, count).proportion_ci()
    assert interval(tally([1] * passes + [0] * (count - passes))) == pytest.approx(expected)


def test_copies_of_a_word_add_no_certainty():
    words = list(range(10)) * 100
    low, high = interval(tally([word < 7 for word in words], words))
    assert low < 0.36
    assert high > 0.93
    assert interval(tally([1] * 1000, words)) == pytest.approx(stats.binomtest(10, 10).proportion_ci())


def test_cases_from_one_source_text_are_one_cluster():
    judgements = [Judgement(Case({}), (str(n % 10), str(n)), "pass") for n in range(1000)]
    assert interval(Tally.of(judgements, [n % 10 < 7 for n in range(1000)]))[0] < 0.36


def test_independent_flips_get_exact_mcnemar():
    assert chance_of_drop(tally([-1] * 12 + [1] * 3 + [0] * 85)) == pytest.approx(stats.binom.cdf(3, 15, 0.5))
    assert chance_of_drop(tally([0] * 100)) == 1


def test_a_balanced_design_gets_the_t_test_on_word_means():
    lost = [30, 2, 25, 0, 0, 40, 3, 10]
    values = [-(case < count) for count in lost for case in range(100)]
    expected = stats.ttest_1samp(np.negative(lost), 0, alternative="less").pvalue
    assert chance_of_drop(tally(values, np.repeat(range(8), 100))) == pytest.approx(expected, rel=0.25)


def test_a_drop_in_one_condition_of_two_counts_in_full():
    assert chance_of_drop(tally([-1, 0] * 50, ["sg", "pl"] * 50)) < 1e-9


@pytest.mark.parametrize(
    ("then", "now", "move"), [(0.0011, 0.0009, 0), (0.0011, -0.0008, 0), (0.0011, -0.002, -1), (None, None, -1)]
)
def test_flips_within_rounding_are_ignored(then, now, move):
    assert _move(CaseRecord((), (), "pass", then), Judgement(Case({}), (), "fail", margin=now)) == move


def test_a_share_is_never_rounded_to_all_or_none():
    assert [percent(share) for share in (0, 1e-6, 0.712, 0.9, 0.99999, 1)] == [
        "0%",
        "0.1%",
        "71.2%",
        "90%",
        "99.9%",
        "100%",
    ]


def test_intervals_cover_the_truth_under_crossed_word_effects():
    assert gate.coverage(gate.Design(), tests=600) >= 0.93


def test_a_five_point_drop_is_caught():
    assert gate.power(tests=600) >= 0.85
