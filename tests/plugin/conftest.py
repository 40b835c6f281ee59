import pytest

MODELS = """
import os, random
import wug

def by_length():
    return wug.wrap(lambda text: -len(text), task="causal")

def backwards():
    return wug.wrap(lambda text: len(text) - 1000, task="causal")

def always_positive():
    return wug.wrap(lambda text: "positive", labels=["negative", "positive"])

def planted():
    '''Prefers "good N" to "bad N", except for the numbers in $WRONG.'''
    wrong = {str(n) for n in range(*map(int, os.environ.get("WRONG", "0").split()))}
    return wug.wrap(lambda text: -1 - (text.startswith("good") == (text.split()[1] in wrong)), task="causal")
"""


@pytest.fixture(autouse=True)
def _toy_models(pytester):
    pytester.makepyfile(toys=MODELS)
    pytester.syspathinsert()
