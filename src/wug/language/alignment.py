"""Following a span of a text through a perturbation."""

import re
from difflib import SequenceMatcher

from wug.language.editing import LETTER

TOKEN = re.compile(rf"{LETTER}+|\S")
Span = tuple[int, int]


class Alignment:
    """Words are matched whatever their case, and a changed word stands for the one whose place it took."""

    def __init__(self, original: str, changed: str) -> None:
        self._old, self._new = (list(TOKEN.finditer(text)) for text in (original, changed))
        old, new = ([token[0].casefold() for token in tokens] for tokens in (self._old, self._new))
        self._words = old, new
        self._reordered = old != new and sorted(old) == sorted(new)
        self._starts: dict[int, int] = {}
        self._ends: dict[int, int] = {}
        self._added: list[Span] = []
        for action, low, high, new_low, new_high in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            if high - low == new_high - new_low:
                one_to_one = dict(zip(range(low, high), range(new_low, new_high), strict=True))
                self._starts |= one_to_one
                self._ends |= one_to_one
            elif action == "replace":
                self._starts[low], self._ends[high - 1] = new_low, new_high - 1
            elif action == "insert" and not self._reordered:
                self._added.append((self._new[new_low].start(), self._new[new_high - 1].end()))

    def follow(self, start: int, end: int) -> Span | None:
        """Where the span now is, or None if it was removed, broken up or merged with other changed words."""
        inside = [index for index, token in enumerate(self._old) if token.start() < end and token.end() > start]
        if not inside:
            return None
        if self._reordered:
            old, new = self._words
            words = old[inside[0] : inside[-1] + 1]
            places = [index for index in range(len(new)) if new[index : index + len(words)] == words]
            first, last = (places[0], places[0] + len(words) - 1) if len(places) == 1 else (None, None)
        else:
            first, last = self._starts.get(inside[0]), self._ends.get(inside[-1])
        if first is None or last is None:
            return None
        opening, closing = self._new[first], self._new[last]
        # A span may start or end within a word, as in a script that has no spaces.
        lead, trail = max(start - self._old[inside[0]].start(), 0), max(self._old[inside[-1]].end() - end, 0)
        if (lead and len(opening[0]) != len(self._old[inside[0]][0])) or (
            trail and len(closing[0]) != len(self._old[inside[-1]][0])
        ):
            return None
        return opening.start() + lead, closing.end() - trail

    def is_added(self, start: int, end: int) -> bool:
        """Whether this span of the changed text lies wholly in words that the original lacks."""
        return any(low <= start and end <= high for low, high in self._added)
