import random

import numpy as np
import pytest
import torch

from wug.analysis.probes import control_labels, majority_accuracy, probe_accuracy
from wug.analysis.sentence_tasks import Quiz
from wug.analysis.splits import split_by_group
from wug.core.errors import WugError

WORDS = [f"w{number}" for number in range(16)]
ONE_HOT = dict(zip(WORDS, np.eye(len(WORDS)), strict=True))


@pytest.fixture(scope="module")
def sentences():
    rng = random.Random(0)
    return [rng.sample(WORDS, rng.randint(2, 9)) for _ in range(1000)]


@pytest.fixture(scope="module")
def averages(sentences):
    return np.array([np.mean([ONE_HOT[word] for word in words], axis=0) for words in sentences])


def quiz_accuracy(task, sentences, vectors, hidden=128):
    quiz = Quiz(task, sentences, split_by_group(range(len(sentences)), seed=0), seed=0)
    return probe_accuracy(quiz.features(vectors, ONE_HOT.get), quiz.answers, quiz.split, hidden=hidden).test


def test_the_norm_of_averaged_one_hot_vectors_gives_the_length(sentences, averages):
    norms = np.linalg.norm(averages, axis=1, keepdims=True)
    assert norms[:, 0] == pytest.approx([len(words) ** -0.5 for words in sentences])
    assert quiz_accuracy("length", sentences, norms) == 1


def test_averaged_one_hot_vectors_determine_content_but_not_for_a_linear_probe(sentences, averages):
    assert quiz_accuracy("content", sentences, averages) > 0.98
    assert quiz_accuracy("content", sentences, averages, hidden=0) < 0.65


def test_order_is_at_chance_from_averages_of_permuted_sentences(sentences, averages):
    assert quiz_accuracy("order", sentences, averages) == pytest.approx(0.5, abs=0.05)


def test_order_is_found_in_vectors_that_hold_it(sentences):
    places = [[words.index(word) + 1 if word in words else 0 for word in WORDS] for words in sentences]
    assert quiz_accuracy("order", sentences, np.array(places, dtype=float)) > 0.9


def test_no_word_gives_away_the_answer_about_content(sentences):
    quiz = Quiz("content", sentences, split_by_group(range(len(sentences)), seed=0), seed=0)
    asked = [sorted(question.words for question in quiz.questions if question.answer == answer) for answer in (0, 1)]
    assert asked[0] == asked[1]
    assert all((words[0] in sentences[index]) == answer for index, words, answer in quiz.questions)
    train, _, test = ({quiz.questions[index].sentence for index in part} for part in quiz.split)
    assert not train & test


def test_word_identities_are_not_selective():
    types = random.Random(0).choices(WORDS, k=600)
    features, labels = np.array([ONE_HOT[word] for word in types]), np.array([int(word[1:]) % 3 for word in types])
    split = split_by_group(range(600), seed=0)
    control = control_labels(types, labels, seed=0)
    assert len(set(zip(types, control, strict=True))) == len(WORDS)
    assert (control != labels).any()
    assert probe_accuracy(features, control, split).test == probe_accuracy(features, labels, split).test == 1


def test_noise_gives_no_more_than_the_majority():
    rng = np.random.default_rng(0)
    labels, split = rng.random(1000) < 0.7, split_by_group(range(1000), seed=0)
    assert probe_accuracy(rng.normal(size=(1000, 50)), labels, split).test < majority_accuracy(labels, split) + 0.03


def test_a_probe_is_repeatable_and_leaves_torch_alone():
    rng = np.random.default_rng(0)
    task = rng.normal(size=(200, 8)), rng.integers(2, size=200), split_by_group(range(200), seed=0)
    before = torch.get_rng_state()
    with torch.inference_mode():
        assert probe_accuracy(*task, hidden=8) == probe_accuracy(*task, hidden=8)
    assert torch.equal(before, torch.get_rng_state())


def test_a_group_stays_in_one_part():
    groups = np.arange(100) % 20
    parts = [set(groups[part]) for part in split_by_group(groups.tolist(), seed=1)]
    assert list(map(len, parts)) == [14, 2, 4]
    assert len(set.union(*parts)) == 20
    with pytest.raises(WugError, match="at least 10 different texts, but there are 3"):
        split_by_group("abcabc", seed=0)
