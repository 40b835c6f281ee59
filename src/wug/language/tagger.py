"""Parts of speech and dependencies for English, from spaCy: the `tagger` extra."""

from functools import cache, lru_cache
from typing import Any

from wug.core.errors import WugError, needing_extra

PIPELINE = "en_core_web_sm"


@lru_cache(maxsize=4096)
def parse(text: str) -> Any:
    """A spaCy `Doc`, which is empty for text that spaCy cannot take."""
    pipeline = _pipeline()
    readable = len(text) <= pipeline.max_length and not any("\ud800" <= letter <= "\udfff" for letter in text)
    return pipeline(text if readable else "")


def inflect(lemma: str, tag: str) -> str | None:
    """The form of a verb that has this Penn Treebank tag."""
    with needing_extra("tagger"):
        import lemminflect

    return next(iter(lemminflect.getInflection(lemma, tag)), None)


@cache
def _pipeline() -> Any:
    with needing_extra("tagger"):
        import spacy

    try:
        return spacy.load(PIPELINE, exclude=["ner"])
    except OSError:
        raise WugError(f"spaCy's English model is not installed; run: python -m spacy download {PIPELINE}") from None
