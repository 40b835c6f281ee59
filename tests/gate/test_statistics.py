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


def spread_by_definition(values, slots):
    """Case by case: each slot adds the products of residuals that share one of its words."""
    count, residuals = len(values), values - values.mean()
    alone = values.var(ddof=1) / count
    variance, doubt = alone, 0
    for words in slots:
        same = (words[:, None] == words) & (words >= 0)
        between = residuals @ same @ residuals / (1 - same.sum() / count**2)
        excess = max(0, between - residuals[words >= 0] @ residuals[words >= 0]) / count**2
        effective = (words >= 0).sum() ** 2 / same.sum()
        variance += excess
        doubt = max(doubt, (excess + 0.8 * alone * (words >= 0).mean()) / max(effective - 1, 1))
    return variance, alone, min(variance / doubt, count - 1)


@pytest.mark.parametrize("seed", range(30))
def test_spread_interval_and_chance_follow_their_definitions(seed):
    rng, count = np.random.default_rng(seed), 40 + 7 * seed
    # The word -1 stands for a case that has no such slot. Low seeds let one word take most cases.
    nouns = np.concatenate([range(6), rng.choice(7, count - 6, p=rng.dirichlet([0.1 + seed / 5] * 7)) - 1])
    texts = np.concatenate([[0, 0], rng.integers(-8, 8, count - 2)]).clip(-1)
    texts[np.bincount(texts + 1)[texts + 1] == 1] = -1
    judgements = [
        Judgement(Case({}, {"w": str(noun)}, ("w",) * int(noun >= 0)), (str(text if text >= 0 else -1 - n),), "pass")
        for n, (noun, text) in enumerate(zip(nouns, texts, strict=True))
    ]
    noise = rng.normal(size=count) + (seed % 3) * rng.normal(size=7)[nouns]
    changes, passes = np.digitize(noise, [-0.2, 1]) - 1, (noise > np.median(noise) - 0.3).astype(int)

    variance, alone, freedom = spread_by_definition(changes, [nouns, texts])
    assert Tally.of(judgements, changes.tolist()).spread() == pytest.approx((variance, alone, freedom))
    clustered = stats.t.cdf(changes.mean() / variance**0.5, freedom)
    exact = stats.binom.cdf((changes > 0).sum(), (changes != 0).sum(), 0.5)
    assert chance_of_drop(Tally.of(judgements, changes.tolist())) == pytest.approx(max(clustered, exact))

    variance, alone, freedom = spread_by_definition(passes, [nouns, texts])
    size = count * alone / variance * (stats.t.ppf(0.975, count - 1) / stats.t.ppf(0.975, freedom)) ** 2
    good, bad = size * passes.mean(), size * (1 - passes.mean())
    expected = stats.beta.ppf(0.025, good, bad + 1), stats.beta.ppf(0.975, good + 1, bad)
    assert interval(Tally.of(judgements, passes.tolist())) == pytest.approx(expected)


@pytest.mark.parametrize(("values", "freedom"), [([], 1), ([1], 1), ([1, 1], 1), ([-1] * 9, 8)])
def test_values_that_never_vary_have_no_spread(values, freedom):
    assert tally(values).spread() == (0, 0, freedom)


def test_no_case_says_nothing():
    assert (tally([]).mean, interval(tally([])), chance_of_drop(tally([]))) == (0, (0, 1), 1)


def test_independent_cases_have_all_their_degrees_of_freedom():
    assert tally([1, 0, 0, 0]).spread() == pytest.approx((1 / 16, 1 / 16, 3))
    assert tally([1, 0]).spread() == pytest.approx((1 / 4, 1 / 4, 1))


@pytest.mark.parametrize(("words", "is_sample"), [(4, False), (5, True), (6, True)])
def test_a_slot_of_few_values_is_a_condition_and_no_sample(words, is_sample):
    judgements = [Judgement(Case({}), (str(n % words), str(n)), "pass") for n in range(60)]
    assert bool(Tally.of(judgements, [1] * 60).slots) == is_sample
    assert bool(tally([1] * 60, [n % words for n in range(60)]).slots) == is_sample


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


@pytest.mark.parametrize("words", [(5,), (8,), (5, 30)])
def test_short_lists_do_not_make_chance_look_significant(words):
    design, rng, chances = gate.Design(words, own_effect=0.2), np.random.default_rng(0), []
    for _ in range(10_000):
        (one, other), drawn, _ = design.outcomes(rng, design.effects(rng))
        chances += [chance_of_drop(gate.tally(change, drawn)) for change in (one - other, other - one)]
    assert np.mean(np.less(chances, 0.0005)) <= 0.0005


def test_a_five_point_drop_is_caught():
    assert gate.power(tests=600) >= 0.85
