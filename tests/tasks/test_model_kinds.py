"""Taggers, question answerers, encoders, estimators, saved predictions and prompts, against independent answers."""

import json

import numpy as np
import pytest

import wug
from wug.engine.cache import ScoreCache
from wug.models.abilities import Unscorable
from wug.models.suggestions import suggest
from wug.models.tagging import join_words
from wug.models.task_abilities import Embedding, Entities, Entity, Extract, embeddings_of, entities_in, extracts_for

TEXTS = [
    "Angela Merkel met Ngozi Okafor in New York.",
    "Siemens and Toyota left Sri Lanka.",
    "It rained.",
    "Zoë flew to Köln.",
]
REVIEWS = ["a good film", "good and warm", "a bad film", "bad and cold"]


@pytest.mark.parametrize(
    ("tags", "expected"),
    [
        ("b-per i-per o b-loc", ["a b", "d"]),
        ("b-per b-per i-per i-loc", ["a", "b c", "d"]),
        ("i-per i-per o i-per", ["a b", "d"]),
        ("b-per e-per e-per s-per", ["a b", "c", "d"]),
        ("noun noun o verb", ["a", "b", "d"]),
    ],
)
def test_tags_join_into_entities(tags, expected):
    words = [(2 * index, 2 * index + 1, tag) for index, tag in enumerate(tags.split())]
    assert [entity.text for entity in join_words("a b c d", words).found] == expected


@pytest.mark.slow
def test_the_tagger_agrees_with_the_transformers_pipeline():
    from transformers import pipeline

    model = wug.load_model("dslim/bert-base-NER", score_cache="off")
    theirs = pipeline("ner", "dslim/bert-base-NER", aggregation_strategy="first")(TEXTS)
    assert "ner" in model.backend.tasks
    assert [[entity[:3] for entity in each.found] for each in entities_in(model, TEXTS)] == [
        [(entity["start"], entity["end"], entity["entity_group"].lower()) for entity in each] for each in theirs
    ]
    assert isinstance(next(entities_in(model, ["word " * 600])), Unscorable)


@pytest.mark.slow
def test_the_extractor_finds_whole_words_of_the_context():
    model = wug.load_model("distilbert/distilbert-base-cased-distilled-squad", score_cache="off")
    context = "In 1998 Ngozi Okafor opened a bakery in Ouagadougou."
    questions = ["Who opened a bakery?", "Where is the bakery?", "When did it open?"]
    assert [each.text for each in extracts_for(model, [(question, context) for question in questions])] == [
        "Ngozi Okafor",
        "Ouagadougou",
        "1998",
    ]
    assert isinstance(next(extracts_for(model, [("Who?", "")])), Unscorable)


@pytest.mark.slow
def test_the_encoder_pools_as_its_files_say(tmp_path):
    import torch
    from transformers import AutoModel, AutoTokenizer

    name = "sentence-transformers/all-MiniLM-L6-v2"
    module, tokenizer = AutoModel.from_pretrained(name), AutoTokenizer.from_pretrained(name)
    with torch.no_grad():
        states = [module(**tokenizer(text, return_tensors="pt")).last_hidden_state[0] for text in TEXTS]

    def check(source, pool):
        ours = [each.vector for each in embeddings_of(wug.load_model(source, score_cache=tmp_path / "cache"), TEXTS)]
        np.testing.assert_allclose(ours, [pool(each) / pool(each).norm() for each in states], atol=1e-5)

    check(name, lambda each: each.mean(0))
    folder, steps = tmp_path / "model", [{"type": "x.Transformer", "path": ""}, {"type": "x.Pooling", "path": "pool"}]
    module.save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    (folder / "pool").mkdir()
    (folder / "modules.json").write_text(json.dumps(steps))
    for stated, pool in [("cls_token", lambda each: each[0]), ("max_tokens", lambda each: each.amax(0))]:
        (folder / "pool/config.json").write_text(json.dumps({f"pooling_mode_{stated}": True}))
        check(folder, pool)
    (folder / "modules.json").write_text(json.dumps([*steps, {"type": "x.Dense", "path": "dense"}]))
    with pytest.raises(wug.WugError, match="no Dense step"):
        wug.load_model(folder)


@pytest.mark.slow
def test_label_words_are_scored_as_the_model_would_generate_them():
    name, prompt = "google/flan-t5-small", "Is this review positive or negative? {text}"
    classifier = wug.load_model(name, prompt=prompt, labels="good=positive,bad=negative", score_cache="off")
    generator = wug.load_model(name, score_cache="off")
    texts = ["I loved every minute of it.", "A dull and terrible film."]
    assert [generator.generate(prompt.format(text=text)).lower() for text in texts] == ["positive", "negative"]
    assert [each.label for each in classifier.classify_all(texts)] == ["good", "bad"]
    assert "nli" in wug.load_model(name, task="nli").backend.tasks


@pytest.mark.slow
def test_suggestions_are_the_masked_models_likeliest_whole_words():
    from transformers import pipeline

    name = "FacebookAI/roberta-base"
    theirs = [each["token_str"] for each in pipeline("fill-mask", name)("This is a <mask> film.", top_k=20)]
    whole = [word.strip() for word in theirs if word[0] == " " and word.strip().isalpha()]
    assert suggest(wug.load_model(name), ["This is a {mask} film."], 8) == whole[:8]


def test_a_reply_is_read_for_its_label_word():
    replies = {"a": "Yes.", "b": " no, it does not", "c": "Nobody knows", "{hypothesis}": "yes"}
    model = wug.wrap(lambda prompt: replies[prompt.split()[0]], prompt="{premise} / {hypothesis}", task="nli")
    answers = list(model.predict((premise, "x") for premise in replies))
    assert [getattr(each, "label", None) for each in answers] == ["entailment", "non-entailment", None, "entailment"]
    with pytest.raises(wug.Unsuitable, match="takes premise and hypothesis"):
        model.classify("a")


@pytest.mark.parametrize(
    ("prompt", "labels", "message"),
    [("Is it good?", "a,b", "must hold"), ("{text}", None, "two labels"), ("{text}", "no,not sure", "begins another")],
)
def test_a_bad_prompt_is_refused(prompt, labels, message):
    with pytest.raises(wug.WugError, match=message):
        wug.wrap(str.upper, prompt=prompt, labels=labels)


def test_scikit_learn_pipelines():
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression
    from sklearn.pipeline import make_pipeline
    from sklearn.svm import LinearSVC

    fitted = make_pipeline(CountVectorizer(), LogisticRegression()).fit(REVIEWS, [1, 1, 0, 0])
    model = wug.wrap(fitted, labels=["negative", "positive"])
    assert model.classify("so good").probabilities["positive"] == fitted.predict_proba(["so good"])[0, 1] > 0.5
    assert "sentiment" in model.backend.tasks
    margins = make_pipeline(CountVectorizer(), LinearSVC()).fit(REVIEWS, ["Up", "Up", "Down", "Down"])
    assert wug.wrap(margins).classify("so bad").label == "down"
    with pytest.raises(wug.WugError, match="fitted"):
        wug.wrap(make_pipeline(CountVectorizer(), LinearSVC()))


def test_saved_predictions(tmp_path):
    (tmp_path / "a.csv").write_text("text,label,p_negative,P_Positive\ngood,negative,0.2,0.8\n")
    (tmp_path / "b.jsonl").write_text('{"premise": "a", "hypothesis": "b", "predicted": "Neutral"}\n')
    model = wug.load_model(f"predictions:{tmp_path}/a.csv")
    assert model.classify("good").label == "positive"
    assert wug.load_model(f"predictions:{tmp_path}/b.jsonl").classify("a", "b").label == "neutral"
    with pytest.raises(wug.WugError, match="no prediction for 'bad'"):
        model.classify("bad")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("text,label\na,positive\n", "p.csv:2: a row needs"),
        ("text,predicted\na,yes\na,no\n", "p.csv:3: an earlier row"),
        ("text,p_yes,p_no\na,2.5,-1\n", "p.csv:2: probabilities"),
    ],
)
def test_bad_predictions_are_refused(tmp_path, content, message):
    (tmp_path / "p.csv").write_text(content)
    with pytest.raises(wug.WugError, match=message):
        wug.load_model(f"predictions:{tmp_path}/p.csv")


@pytest.mark.parametrize(
    "answer", [Entities((Entity(0, 3, "per", "Ann"),)), Extract("Ann", 0), Extract("Ann"), Embedding((0.6, 0.8))]
)
def test_answers_come_back_from_the_cache_as_they_went_in(tmp_path, answer):
    ScoreCache(tmp_path).put("model", {"text": answer})
    assert repr(ScoreCache(tmp_path).get("model", ["text"], type(answer) | Unscorable)["text"]) == repr(answer)
