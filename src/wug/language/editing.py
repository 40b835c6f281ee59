"""Small edits to a text that leave the rest of it exactly as it was."""

import re
from collections.abc import Callable, Iterable
from functools import lru_cache

# Python's \w leaves out combining accents, which would cut "résumé" in two.
LETTER = r"[\w\u0300-\u036f]"
WORD = re.compile(rf"{LETTER}+")
ARTICLE_AT_END = re.compile(rf"(?<!{LETTER})(an?)\s+\Z", re.IGNORECASE)
VOWEL_SOUND = re.compile(
    r"(?!eu|ew|onc?e\b|uni(?![nmd])|unanim|u[bgkrst][aeiou]|ukr)[aeiouàáâäèéêíîóôö]|hour|honest|hono|heir"
    r"|8|1[18](,?\d{3})*(?!\d)"
)


def article_for(word: str) -> str:
    """*A* or *an*, by the sound that the spelling suggests."""
    if re.match(r"[A-Z]{1,3}\b", word):
        return "an" if word[0] in "AEFHILMNORSX" else "a"
    return "an" if VOWEL_SOUND.match(word.lower()) else "a"


def cased_like(original: str, word: str) -> str:
    if original.isupper() and len(original) > 1:
        return word.upper()
    return word[:1].upper() + word[1:] if original[:1].isupper() else word


def splice(text: str, start: int, end: int, new: str) -> str:
    return text[:start] + new + text[end:]


@lru_cache(maxsize=256)
def any_of(phrases: tuple[str, ...], flags: int = re.IGNORECASE) -> re.Pattern[str]:
    """Matches the longest of the phrases, as whole words and not inside an address such as a URL."""
    choices = "|".join(map(re.escape, sorted(phrases, key=len, reverse=True)))
    return re.compile(rf"(?<!{LETTER})(?<![@#/])(?<!\w\.)(?:{choices})(?!{LETTER}|@|\.[a-z])", flags)


def replace_words(text: str, matches: Iterable[re.Match[str]], new: Callable[[str], str]) -> str:
    """Put `new(old)` in place of each match, and make an article before it agree."""
    pieces, position = [], 0
    for match in matches:
        before, word = text[position : match.start()], new(match[0])
        if word and word != match[0] and (article := ARTICLE_AT_END.search(before)):
            agreeing = cased_like(article[1], article_for(word.lower() if text.isupper() else word))
            before = splice(before, *article.span(1), agreeing.upper() if text.isupper() else agreeing)
        pieces += [before, word]
        position = match.end()
    return "".join(pieces) + text[position:]
