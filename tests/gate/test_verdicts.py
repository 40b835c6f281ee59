"""A verdict's rules and the gate's, at their edges."""

from decimal import Decimal
from pathlib import Path

import pytest

import wug
from wug import Case, Judgement, judge_measures
from wug.checks.expectation import Findings
from wug.core.errors import Location
from wug.core.formula import Formula
from wug.gate.baseline import Baseline
from wug.gate.results import CaseRecord, Record, write_results
from wug.gate.verdict import _plain, assess
from wug.report.failure import rate_line
from wug.report.tables import side_by_side
from wug.specs.compiler import compile_test

LETTERS = {"p": "pass", "f": "fail", "t": "tie", "u": "unscorable"}


def verdict(outcomes, **rules):
    """One case for each letter; a dot leaves its case out."""
    keys = {"name": "t", "kind": "pairs", "good": "a", "bad": "b", **rules}
    [test] = compile_test(keys, lambda _: Location(Path.cwd() / "s"), capability="c")
    cases = [Judgement(Case({"n": n}), (str(n),), LETTERS[each]) for n, each in enumerate(outcomes) if each != "."]
    return assess(test, Findings(cases))


@pytest.mark.parametrize(
    ("outcomes", "rules", "faults"),
    [
        ("pppppppfff", {"pass_rate": 0.7}, []),
        ("pppppppfft", {"pass_rate": 0.71}, ["needs 71%"]),
        ("pppppppppu", {}, []),
        ("ppppppppu", {}, ["11.1% of cases are unscorable; at most 10% may be"]),
        ("uu", {}, ["100% of cases are unscorable; none is left"]),
        (
            "u",
            {"min_cases": 2, "max_unscorable": 1},
            ["only 0 cases could be judged, and `min_cases` is 2", "100% of cases are unscorable; none is left"],
        ),
        ("p", {"min_cases": 2}, ["only 1 cases could be judged, and `min_cases` is 2"]),
        ("pf", {"floor": 0.6, "pass_rate": 0}, ["under its floor of 60%"]),
        ("", {}, ["there is no case to judge"]),
    ],
)
def test_rules(outcomes, rules, faults):
    found = verdict(outcomes, **rules)
    assert (found.faults, found.record.outcome) == (faults, "failed" if faults else "passed")


def test_the_digest_follows_the_cases_and_not_their_outcomes():
    assert verdict("pf").record.digest == verdict("fp").record.digest != verdict("p.f").record.digest


@pytest.mark.parametrize(
    ("then", "now", "blocks", "lost"),
    [
        ("pppp", "pp..", None, 0),
        ("ppppp", "pp...", "lost 3 of the baseline's 5", 0),
        ("p" * 10, "u" + "p" * 9, None, 1),
        ("p" * 20, "uuu" + "p" * 17, "too many cases have become unscorable", 3),
        ("uuupp", "uuupp", None, 0),
        ("uuupp", "pppfp", "fell by 50 points since the baseline (1 of 2 cases lost, 0 gained; p = 0.5)", 1),
        ("pppff", "ffftp", "fell by 40 points since the baseline (3 of 5 cases lost, 1 gained; p = 0.3)", 3),
        ("ffffp", "ppppf", None, 1),
    ],
)
def test_comparison(tmp_path, then, now, blocks, lost):
    earlier, later = verdict(then), verdict(now)
    earlier.record.cases = [CaseRecord.of(each) for each in earlier.findings.judgements]
    write_results(tmp_path / "base.json", [earlier.record])
    change = Baseline(tmp_path / "base.json", [""]).compare(later)
    assert (len(change.lost), len(later.blocks)) == (lost, bool(blocks))
    assert not blocks or blocks in later.blocks[0]


@pytest.mark.parametrize(("uuas", "noted", "blocked"), [(0.72, False, False), (0.65, True, False), (0.5, True, True)])
def test_a_measure_that_moved_is_named_and_one_that_fails_blocks(tmp_path, uuas, noted, blocked):
    earlier, later = (
        assess(verdict("p").test, Findings().add(judge_measures({"uuas": each}, [Formula("uuas > 0.6")])))
        for each in (0.72, uuas)
    )
    earlier.record.cases = [CaseRecord.of(each) for each in earlier.findings.judgements]
    write_results(tmp_path / "base.json", [earlier.record])
    Baseline(tmp_path / "base.json", [""]).compare(later)
    assert later.record.notes == [f"uuas > 0.6: the baseline had uuas = 0.72; this run has uuas = {uuas}"] * noted
    assert bool(later.blocks) == blocked


def test_formulas_are_no_sample_so_no_interval_is_shown():
    findings = Findings().add(judge_measures({"a": 1}, [Formula("a > 0"), Formula("a > 2")]))
    record = assess(verdict("").test, findings).record
    assert (record.interval, rate_line(record)) == ((0, 1), "50% passed (1 of 2)")
    assert side_by_side({"m": [record]}).rows == [["c/t", "50% failed"]]
    assert rate_line(verdict("pt").record) == "50% passed (1 of 2; 1 tied; 95% interval 1-99%)"


def test_different_cases_have_different_digests():
    digests = {verdict("p" * count).record.digest for count in range(1, 40)}
    assert (len(digests), set(map(len, digests))) == (39, {16})


@pytest.mark.parametrize(("models", "is_clear"), [("ab", True), ("abc", True), ("a", False), ("az", False)])
def test_several_models_are_each_held_to_their_own_baseline(tmp_path, models, is_clear):
    write_results(tmp_path / "base.json", [Record("t", model, "passed") for model in "abc"])
    if is_clear:
        assert [Baseline(tmp_path / "base.json", models).earlier("t", model).model for model in models] == [*models]
    else:
        with pytest.raises(wug.WugError, match="--baseline-model: a, b, c"):
            Baseline(tmp_path / "base.json", models)


def test_options_are_recorded_alike_on_every_machine():
    given = {"a": (Path("/x/corpus.txt"), {2, 1}), "b": Decimal("1.5"), "c": len, "d": object()}
    assert _plain(given) == {"a": ["corpus.txt", ["1", "2"]], "b": "1.5", "c": "len", "d": "object"}
