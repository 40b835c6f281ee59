"""Marvin & Linzen (2018): our templates beside their pairs, condition by condition."""

from collections.abc import Iterator
from dataclasses import replace

import wug
from replication.specs import clams_sentences, rate, spearman, suite_tests
from replication.table import Row, reference_data
from wug.core.cases import Case
from wug.specs.export import cases_of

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
GPT2, BERT = "openai-community/gpt2", "google-bert/bert-base-uncased"
GOLDBERG = {"method": "target", "single_token": True}
"""The published protocol for BERT leaves out the verbs of several tokens, which the suite scores."""
SAMPLE = 1000
"""Conditions differ by a few points, so with 200 pairs of each, sampling error alone would reorder them."""
PLL_SAMPLE = 250
"""A single mask cannot score the polarity pairs, and PLL takes twenty passes for each."""


def rows() -> Iterator[Row]:
    tests = suite_tests("syntax/agreement.yaml", "syntax/reflexives.yaml", "syntax/polarity.yaml")
    for name, scoring in ((GPT2, {}), (BERT, {}), (BERT, GOLDBERG)):
        model, ours, theirs = wug.load_model(name), {}, {}
        for condition, files in (AGREEMENT | POLARITY).items():
            test, sample = tests[condition], PLL_SAMPLE if name == BERT and condition in POLARITY else SAMPLE
            if condition in AGREEMENT:
                test = replace(test, options=test.options.model_copy(update=scoring))
            public = clams_sentences(reference_data() / f"marvin-linzen/{files}.txt", sample)
            ours[condition] = rate(test.judge(model, cases_of(test, sample, 0)).judgements)
            theirs[condition] = rate(test.judge(model, list(map(Case, public))).judgements)
        study = f"Our Marvin & Linzen, {name.partition('/')[2]}" + (", Goldberg's protocol" if scoring else "")
        rho, measure = spearman(ours, theirs), f"Spearman with their pairs over {len(ours)} conditions"
        yield Row(study, measure, "goal: 0.8", f"{rho:.2f}", rho >= 0.8)
