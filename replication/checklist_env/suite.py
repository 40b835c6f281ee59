"""A suite made by the real CheckList. It runs in CheckList's own environment; see ../checklist.py.

As a script, it saves the suite and CheckList's own verdicts in the current folder. Under pytest, it runs live.
"""

import json
import random
from pathlib import Path

import wug

MODEL = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
LABELS = ["negative", "positive"]
OWN_FUNCTION = "its own expectation"


def build():
    from checklist.editor import Editor
    from checklist.expect import Expect
    from checklist.test_suite import TestSuite
    from checklist.test_types import DIR, INV, MFT

    editor, suite, rng = Editor(), TestSuite(), random.Random(0)
    words = {"thing": ["film", "meal", "hotel", "flight"], "adj": ["good", "fine", "plain", "odd", "long", "awful"]}
    # The order of a template's texts differs from one process to the next.
    plain = sorted(editor.template("The {thing} was {adj}.", **words).data)

    def with_typo(text):
        at = rng.randrange(len(text) - 2)
        return text[:at] + text[at + 1] + text[at] + text[at + 2 :]

    def extended(*endings):
        return [[text, *(f"{text} {ending}" for ending in endings)] for text in plain]

    made = sorted(editor.template("This film is from {country}.").data)[:96]
    opposed = editor.template(["{a:adj} {thing}", "Not {a:adj} {thing}"], **words).data
    tests = {
        "negation": MFT(**editor.template("The {thing} was not {adj}.", labels=0, **words)),
        "groups": MFT(opposed, labels=[[1, 0]] * len(opposed)),
        "typos": INV([[text, with_typo(text), with_typo(text)] for text in plain]),
        "countries": INV([made[start : start + 3] for start in range(0, len(made), 3)]),
        "wide tolerance": INV([made[start : start + 2] for start in range(0, len(made), 2)], threshold=0.8),
        "additions": DIR(extended("We left.", "So it goes."), Expect.monotonic(label=1, tolerance=0.1)),
        "not up": DIR(extended("Thanks."), Expect.monotonic(label=1, increasing=False, tolerance=0.05)),
        "confidence": DIR(extended("Really.", "Honestly."), Expect.monotonic(tolerance=0.01)),
        "becomes negative": DIR(extended("Or so they say."), Expect.eq(0)),
        OWN_FUNCTION: MFT(plain, Expect.single(lambda text, label, shares, *_: shares.max() > 0.999)),
    }
    for name, test in tests.items():
        suite.add(test, name, type(test).__name__)
    return suite


SUITE = build()


@wug.checklist(suite=SUITE, labels=LABELS)
def test_live():
    pass


def main():
    import numpy as np
    from checklist.pred_wrapper import PredictorWrapper
    from transformers import pipeline

    classify = pipeline("text-classification", MODEL, top_k=None, batch_size=32)

    def probabilities(texts):
        scores = [{each["label"].lower(): each["score"] for each in answer} for answer in classify(texts)]
        return np.array([[score[label] for label in LABELS] for score in scores])

    SUITE.save("suite.pkl")
    SUITE.run(PredictorWrapper.wrap_softmax(probabilities), verbose=False)
    verdicts = {
        name: [
            [case, None if passed is None else bool(passed)]
            for case, passed in zip(test.data, test.results.passed, strict=True)
        ]
        for name, test in SUITE.tests.items()
    }
    Path("verdicts.json").write_text(json.dumps(verdicts))


if __name__ == "__main__":
    main()
