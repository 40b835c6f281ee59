import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor

import pytest

import wug
from tests import tiny
from wug.engine.cache import ScoreCache
from wug.models.causal import CausalModel


@pytest.fixture
def scored(monkeypatch):
    """The texts that reach the network."""
    texts, real = [], CausalModel.score

    def score(self, passages):
        texts.extend(passage.text for passage in passages)
        return real(self, passages)

    monkeypatch.setattr(CausalModel, "score", score)
    return texts


def test_only_new_texts_are_scored(tiny_causal, tmp_path, scored):
    first = wug.load_model(tiny_causal, score_cache=tmp_path).logprobs(["a dog", "a cat"])
    assert wug.load_model(tiny_causal, score_cache=tmp_path).logprobs(["a dog", "a cat", "a cow"])[:2] == first
    assert sorted(scored) == ["a cat", "a cow", "a dog"]


def test_the_key_is_the_content_and_not_the_path(tiny_causal, tmp_path, scored):
    copy, cache = shutil.copytree(tiny_causal, tmp_path / "copy"), tmp_path / "cache"
    before = wug.load_model(tiny_causal, score_cache=cache).logprob("a dog")
    assert wug.load_model(copy, score_cache=cache).logprob("a dog") == before
    assert len(scored) == 1
    tiny.causal(seed=1).save_pretrained(copy)
    assert wug.load_model(copy, score_cache=cache).logprob("a dog") != before
    assert wug.load_model(tiny_causal, score_cache=cache, dtype="bfloat16").logprob("a dog") != before


def test_weights_that_change_after_their_fingerprint_are_refused(tiny_causal, tmp_path):
    copy = shutil.copytree(tiny_causal, tmp_path / "copy")
    model = wug.load_model(copy, score_cache=tmp_path / "cache")
    assert model.backend.fingerprint
    tiny.causal(seed=1).save_pretrained(copy)
    with pytest.raises(wug.WugError, match="changed during the run"):
        model.logprob("a dog")


def test_an_interrupted_run_resumes(tiny_causal, tmp_path, scored, monkeypatch):
    monkeypatch.setattr(CausalModel, "requests_per_step", 3)
    real = CausalModel.score

    def interrupted(self, passages):
        if len(scored) >= 6:
            raise KeyboardInterrupt
        return real(self, passages)

    with monkeypatch.context() as patch:
        patch.setattr(CausalModel, "score", interrupted)
        with pytest.raises(KeyboardInterrupt):
            wug.load_model(tiny_causal, score_cache=tmp_path).logprobs(tiny.SENTENCES)
    wug.load_model(tiny_causal, score_cache=tmp_path).logprobs(tiny.SENTENCES)
    assert sorted(scored) == sorted(tiny.SENTENCES)


@pytest.mark.parametrize("obstacle", ["answers.sqlite", "."])
def test_an_unusable_cache_warns_and_is_left_out(tiny_causal, tmp_path, obstacle):
    folder = tmp_path / "cache"
    (folder / obstacle).parent.mkdir(exist_ok=True)
    (folder / obstacle).write_text("not a database, and not a folder" * 100)
    with pytest.warns(UserWarning, match="without the score cache"):
        score = wug.load_model(tiny_causal, score_cache=folder).logprob("a dog")
    assert score == wug.load_model(tiny_causal, score_cache="off").logprob("a dog")


def test_a_changed_byte_is_a_miss(tmp_path):
    cache = ScoreCache(tmp_path)
    cache.put("model", {"question": 1})
    with sqlite3.connect(tmp_path / "answers.sqlite") as database:
        database.execute("UPDATE answers SET value = x'02'")
    assert cache.get("model", ["question"], int) == {}


def test_the_size_is_bounded_and_the_newest_stay(tmp_path):
    cache = ScoreCache(tmp_path, max_bytes=200_000)
    for batch in range(40):
        cache.put("model", {(batch, index): "x" * 200 for index in range(100)})
    assert (tmp_path / "answers.sqlite").stat().st_size < 300_000
    assert cache.get("model", [(0, 0), (39, 0)], str).keys() == {(39, 0)}


def test_concurrent_writers_lose_nothing(tmp_path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: ScoreCache(tmp_path).put("model", {number: number}), range(40)))
    assert ScoreCache(tmp_path).get("model", range(40), int) == {number: number for number in range(40)}
