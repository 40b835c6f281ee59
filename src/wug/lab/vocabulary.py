"""Words, for the networks that read text: in lower case, with each punctuation mark apart."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from wug.lab.config import BOUNDARY_ID, UNKNOWN, Config
from wug.language.formal.language import END
from wug.models.word_scores import Token

WORD = re.compile(r"\w+|[^\w\s]")
MAX_WORDS = 10_000


def split_words(text: str) -> list[str]:
    return [word.lower() for word in WORD.findall(text)]


def word_tokens(text: str, config: Config) -> list[Token]:
    tokens = []
    for match in WORD.finditer(text):
        known = (word := match[0].lower()) in config.ids
        tokens.append(Token(config.ids[word if known else UNKNOWN], *match.span(), known))
    return tokens


def ids_of(tokens: Sequence[Token]) -> list[int]:
    return [BOUNDARY_ID, *(token.id for token in tokens)]


def vocabulary_of(sentences: Iterable[Sequence[str]]) -> tuple[str, ...]:
    """Words seen only once are left out, so that the network learns what to do with an unknown one."""
    counts = Counter(word for sentence in sentences for word in sentence)
    return (END, UNKNOWN, *(word for word, count in counts.most_common(MAX_WORDS) if count > 1))
