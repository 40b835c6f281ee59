"""Marvin & Linzen (2018): our templates beside their pairs, condition by condition."""

from collections.abc import Iterator

import wug
from replication.specs import clams_sentences, rate, run, spearman, suite_tests
from replication.table import Row, reference_data

AGREEMENT = {
    "Subject-verb agreement/simple": "simple_agrmt",
    "Subject-verb agreement/in a sentential complement": "sent_comp",
    "Subject-verb agreement/in a short verb phrase coordination": "vp_coord",
    "Subject-verb agreement/in a long verb phrase coordination": "long_vp_coord",
    "Subject-verb agreement/across a prepositional phrase": "prep_*",
    "Subject-verb agreement/across a subject relative clause": "subj_rel",
    "Subject-verb agreement/across an object relative clause": "obj_rel_across_*",
    "Subject-verb agreement/across an object relative clause without that": "obj_rel_no_comp_across_*",
    "Subject-verb agreement/inside an object relative clause": "obj_rel_within_*",
    "Subject-verb agreement/inside an object relative clause without that": "obj_rel_no_comp_within_*",
    "Reflexives/simple": "simple_reflexives",
    "Reflexives/in a sentential complement": "reflexive_sent_comp",
    "Reflexives/across a relative clause": "reflexives_across",
}
POLARITY = {"Negative polarity/simple": "simple_npi_*", "Negative polarity/across a relative clause": "npi_across_*"}
# Goldberg's single mask, the published protocol for BERT, cannot score the polarity pairs.
MODELS = {"openai-community/gpt2": AGREEMENT | POLARITY, "google-bert/bert-base-uncased": AGREEMENT}
SAMPLE = 200


def rows() -> Iterator[Row]:
    for name, conditions in MODELS.items():
        rho = spearman(*rates(name))
        measure = f"Spearman with their pairs over {len(conditions)} conditions, up to {SAMPLE} pairs of each"
        yield Row(f"Our Marvin & Linzen, {name.partition('/')[2]}", measure, "goal: 0.8", f"{rho:.2f}", rho >= 0.8)


def rates(name: str) -> tuple[dict[str, float], dict[str, float]]:
    """Ours and theirs. Both are scored in the same way."""
    folder, model = reference_data() / "marvin-linzen", wug.load_model(name)
    tests = suite_tests("syntax/agreement.yaml", "syntax/reflexives.yaml", "syntax/polarity.yaml")
    ours, theirs = {}, {}
    for condition, files in MODELS[name].items():
        ours[condition] = rate(tests[condition].run(model).judgements)
        cases = clams_sentences(folder / f"{files}.txt", SAMPLE)
        method = dict(tests[condition].options)["method"]
        theirs[condition] = rate(run(model, kind="pairs", cases=cases, method=method)[None].judgements)
    return ours, theirs
