"""Public sets run from short specs, with no importer."""

import pytest

pytestmark = pytest.mark.reference


def test_blimp(run_wug, reference_data):
    spec = f"""
    tests:
      - name: BLiMP
        kind: pairs
        cases: {reference_data}/blimp/*_agreement*.jsonl
        good: "{{sentence_good}}"
        bad: "{{sentence_bad}}"
        split_by: UID
        sample: 40
    """
    tests = run_wug("--model=openai-community/gpt2", spec=spec).tests
    assert len(tests) == len(list(reference_data.glob("blimp/*_agreement*.jsonl")))
    assert tests["spec/BLiMP[anaphor_number_agreement]"]["rate"] > 0.9
    assert all(test["counts"]["unscorable"] == 0 for test in tests.values())


def test_hans(run_wug, reference_data):
    spec = f"""
    tests:
      - name: HANS
        kind: label
        cases: {reference_data}/hans/heuristics_evaluation_set.txt
        format: tsv
        premise: "{{sentence1}}"
        hypothesis: "{{sentence2}}"
        label: "{{gold_label}}"
        split_by: subcase
        sample: 10
    """
    tests = run_wug("--model=cross-encoder/nli-MiniLM2-L6-H768", spec=spec).tests
    assert len(tests) == 30
    assert tests["spec/HANS[se_adjective]"]["rate"] > 0.8 > tests["spec/HANS[cn_after_if_clause]"]["rate"]
