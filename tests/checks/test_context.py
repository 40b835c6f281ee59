from pathlib import Path
from random import Random

import pytest

import wug
from replication.specs import SUITE, run
from wug.checks.context import effective_context
from wug.core.errors import Unsuitable, WugError
from wug.language.ablation import Unit, ablated, units_of_text
from wug.models.controls import WordModel

STORIES = SUITE / "context/stories.csv"
TREEBANK = Path(__file__).parents[1] / "data/english.conllu"


class Copier(WordModel):
    def logprobs(self, words):
        return [-1 if word in words[:place] else -3 for place, word in enumerate(words)]


def measures(model, **keys):
    return run(model, kind="context", **{"cases": STORIES, "expect": "targets > 0"} | keys)[None].measures


@pytest.mark.parametrize("ablate", ["truncate", "shuffle", "reverse", "replace"])
def test_a_trigram_model_uses_exactly_two_words(ablate):
    found = measures(wug.load_model(f"control:trigram={STORIES}"), ablate=ablate, keep=[0, 1, 2, 4])
    assert found["increase.0"] > found["increase.1"] > 0.05
    assert (found["increase.2"], found["increase.4"], found["effective_context"]) == (0, 0, 2)


@pytest.mark.parametrize("ablate", ["drop_target", "replace_target"])
def test_a_copier_misses_the_earlier_uses_of_the_target(ablate):
    found = measures(wug.Model("copier", Copier()), ablate=ablate, keep=0)
    assert found["increase.0"] > 1.9
    assert found.get("control.0", 0) < 0.5


def test_a_treebank_lets_a_part_of_speech_be_dropped():
    keys = {"kind": "context", "treebank": TREEBANK, "ablate": "drop", "keep": 0, "expect": "increase.0 > control.0"}
    assert run(wug.Model("copier", Copier()), **keys, drop="NOUN")[None].judgements[0].outcome == "pass"


def test_a_window_limits_the_damage():
    model = wug.Model("copier", Copier())
    assert 0 < measures(model, keep=1, window=5)["increase.1"] < measures(model, keep=1)["increase.1"]


def test_words_are_dropped_whatever_their_case_and_punctuation():
    left = ablated(
        units_of_text("The dog, the cat."), "drop", Random(0), target=Unit("x"), drop=["the", "dog"], others=[]
    )
    assert left == [Unit("cat.")]


def test_effective_context_needs_the_curve_to_stay_low():
    assert effective_context([1, 2, 4, 8], [0.5, 0.001, 0.2, 0.001]) == 8
    assert effective_context([1, 2], [0.5, 0.2]) is None


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"keep": 90}, "no word has 180 words"),
        ({"reach": 10}, "`reach` must be at least 64"),
        ({"ablate": "drop"}, "go together"),
        ({"ablate": "drop", "drop": "zzz"}, "changes none"),
    ],
)
def test_a_design_that_could_show_nothing_is_refused(keys, message):
    with pytest.raises(WugError, match=message):
        measures(wug.Model("copier", Copier()), **keys)


def test_a_function_that_scores_only_whole_texts_is_skipped():
    with pytest.raises(Unsuitable):
        measures(wug.wrap(lambda text: -len(text), task="causal"))
