"""A search that finds nothing, on the SST-2 model: plain `@given` with one call for each example, and batched.

Run with `python -m benchmarks.search`. Loading is not timed, and there is no score cache.
"""

import statistics
import timeit
from functools import partial
from pathlib import Path
from typing import Any

from hypothesis import given, seed, settings
from transformers import pipeline

import wug
from wug import strategies
from wug.core.errors import Location
from wug.specs.compiler import compile_test

MODEL = "distilbert/distilbert-base-uncased-finetuned-sst-2-english"
EXAMPLES = 300
REPEATS = 3
TEMPLATES = {
    "7 words": "I love this {praise} and {praise2} {thing}",
    "12 words": "The {thing} was {praise} and {praise2}, and I loved and enjoyed it.",
}
WORDS = {
    "thing": ["film", "meal", "hotel", "flight", "book", "concert", "service", "room", "album", "show"],
    "praise": ["good", "excellent", "wonderful", "enjoyable", "pleasant", "delightful", "charming", "superb"],
}


def seconds_by_way(template: str, model: wug.Model, classify: Any) -> dict[str, float]:
    texts = strategies.perturbed(strategies.template(template, **WORDS), "typo")

    def property_of(label_of):
        @settings(max_examples=EXAMPLES, deadline=None, database=None)
        @given(texts)
        def test(model, text):
            assert label_of(model, text) == "positive"

        return test

    keys = {"name": "search", "kind": "search", "text": template, "words": WORDS, "label": "positive"}
    keys |= {"perturb": "typo", "examples": EXAMPLES}
    [spec] = compile_test(keys, lambda _: Location(Path(__file__)), capability="benchmark")

    def search(model):
        assert [judgement.outcome for judgement in spec.run(model).judgements] == ["pass"]

    ways = {
        "`@given`, transformers pipeline": seed(0)(property_of(lambda _, text: classify(text)[0]["label"].lower())),
        "`@given`, `model.classify`": seed(0)(property_of(lambda model, text: model.classify(text).label)),
        "`@batched` above `@given`": strategies.batched(property_of(lambda model, text: model.classify(text).label)),
        "`kind: search`": search,
    }
    times = {name: timeit.repeat(partial(way, model), number=1, repeat=REPEATS) for name, way in ways.items()}
    return {name: statistics.median(each) for name, each in times.items()}


def main() -> None:
    model, classify = wug.load_model(MODEL, score_cache="off"), pipeline("text-classification", MODEL)
    model.classify_all(f"a {word} film" for word in WORDS["praise"])
    classify("a good film")
    columns = [seconds_by_way(template, model, classify) for template in TEMPLATES.values()]
    print(f"| {EXAMPLES} examples, median of {REPEATS} runs | {' | '.join(TEMPLATES)} |\n|---|--:|--:|")
    for name in columns[0]:
        print(f"| {name} | {' | '.join(f'{column[name]:.2f} s' for column in columns)} |")


if __name__ == "__main__":
    main()
