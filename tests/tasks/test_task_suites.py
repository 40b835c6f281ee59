"""The task suites and the examples in their pages."""

import re
from pathlib import Path

import pytest

import wug
from wug.specs.files import load_spec

ROOT = Path(__file__).parents[2]
PAGES = ["tasks", "perturbations", "models"]
ANY_MODEL = {
    "sentiment": wug.wrap(lambda text: [0.4, 0.6], labels=["negative", "positive"]),
    "chat": wug.wrap(str.upper, task="chat"),
    "qa": wug.wrap(lambda question, context: context.split()[0], task="qa"),
    "ner": wug.wrap(lambda text: [], task="ner"),
    "paraphrase": wug.wrap(lambda text: [1, len(text)], task="embedding"),
}


def examples(language):
    pages = {page: (ROOT / "docs" / f"{page}.md").read_text("utf-8") for page in PAGES}
    blocks = {page: re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL) for page, text in pages.items()}
    return [pytest.param(block, id=f"{page}-{n}") for page in PAGES for n, block in enumerate(blocks[page])]


@pytest.mark.parametrize("example", examples("yaml"))
def test_each_spec_in_the_docs_runs(write, example):
    for test in load_spec(write("example.yaml", example)):
        assert test.run(ANY_MODEL[test.rules.task[0]]).judgements


@pytest.mark.slow
@pytest.mark.parametrize("example", examples("python"))
def test_each_program_in_the_docs_runs(pytester, run_wug, example):
    pytester.makepyfile(test_example=f"{example}\n\ndef test_it_imports(): pass")
    run = run_wug("test_example.py", "--model=distilbert/distilbert-base-uncased-finetuned-sst-2-english")
    assert run.ret == 0, run.output


@pytest.mark.parametrize("suite", ["sentiment", "paraphrase", "ner", "qa", "instructions"])
def test_a_model_that_ignores_meaning_fails_most_tests_that_have_a_right_answer(suite):
    tests = [test for test in load_spec(ROOT / f"specs/tasks/{suite}.yaml") if "perturbed" not in test.kind.templates]
    judgements = [test.run(ANY_MODEL[test.rules.task[0]]).judgements for test in tests]
    assert sum(any(each.outcome != "pass" for each in found) for found in judgements) > len(tests) / 2


@pytest.mark.slow
@pytest.mark.parametrize(
    ("suite", "source", "passes", "fails"),
    [
        ("sentiment", "distilbert/distilbert-base-uncased-finetuned-sst-2-english", "negated praise", "at the end"),
        ("paraphrase", "sentence-transformers/all-MiniLM-L6-v2", "another place", "before is not after"),
        ("ner", "dslim/bert-base-NER", "is no name", "lower case"),
        (
            "qa",
            "distilbert/distilbert-base-cased-distilled-squad",
            "professions",
            "negation: in the question",
        ),
        ("instructions", "google/flan-t5-small", "comes first", "only the word"),
    ],
)
def test_real_models_pass_one_test_and_fail_another(suite, source, passes, fails):
    loaded, tests = wug.load_model(source, score_cache="off"), load_spec(ROOT / f"specs/tasks/{suite}.yaml")

    def passed(name):
        [test] = [test for test in tests if name in test.name]
        test.check_task(loaded)
        return [each.outcome for each in test.judge(loaded, test.cases()[0][:10]).judgements].count("pass")

    assert passed(passes) >= 9
    assert passed(fails) <= 5
