"""Marvin & Linzen (2018): our templates beside their pairs, condition by condition."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import wug
from replication.specs import clams_sentences, rate, spearman, suite_tests
from replication.table import Row, reference_data
from wug.core.cases import Case
from wug.models.model import Model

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
# Goldberg's single mask, the published protocol for BERT, cannot score the polarity pairs. He also left out the
# verbs of several tokens, which the suite scores.
RUNS = (
    ("openai-community/gpt2", AGREEMENT | POLARITY, {}),
    ("google-bert/bert-base-uncased", AGREEMENT, {}),
    ("google-bert/bert-base-uncased", AGREEMENT, {"method": "target", "single_token": True}),
)
SAMPLE = 200


def rows() -> Iterator[Row]:
    for name, conditions, scoring in RUNS:
        rho = spearman(*rates(wug.load_model(name), conditions, scoring))
        study = f"Our Marvin & Linzen, {name.partition('/')[2]}" + (", one-token verbs" if scoring else "")
        measure = f"Spearman with their pairs over {len(conditions)} conditions, up to {SAMPLE} pairs of each"
        yield Row(study, measure, "goal: 0.8", f"{rho:.2f}", rho >= 0.8)


def rates(model: Model, conditions: dict[str, str], scoring: dict[str, Any]) -> tuple[dict[str, float], ...]:
    """Ours and theirs, scored in the same way."""
    tests = suite_tests("syntax/agreement.yaml", "syntax/reflexives.yaml", "syntax/polarity.yaml")
    ours, theirs = {}, {}
    for condition, files in conditions.items():
        test = replace(tests[condition], options=tests[condition].options.model_copy(update=scoring))
        public = clams_sentences(reference_data() / f"marvin-linzen/{files}.txt", SAMPLE)
        ours[condition] = rate(test.run(model).judgements)
        theirs[condition] = rate(test.judge(model, list(map(Case, public))).judgements)
    return ours, theirs
