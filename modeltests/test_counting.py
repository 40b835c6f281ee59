import pytest

import wug

pytestmark = [pytest.mark.capability("Counting")]

NUMBERS = ["one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven", "twelve"]
EXAMPLES = "Every bracket is closed.\n ( ( ) ) end\n ( ) end\n ( ( ( ) ) ) end\n"


@wug.answer(task="causal", chat=False, max_tokens=3, ordered_by="n", marks="counting")
def test_continues_a_count_in_words():
    """Given the numbers before n, the model does not say n."""
    for n in range(4, len(NUMBERS) + 1):
        yield {"n": n, "prompt": ", ".join(NUMBERS[: n - 1]) + ",", "answer": NUMBERS[n - 1]}


@wug.counting(task="causal", ordered_by="count", marks="counting", source="Weiss, Goldberg & Yahav (2018)")
def test_closes_as_many_brackets_as_it_opened():
    """The model closes fewer or more brackets than were opened."""
    for n in range(1, 9):
        yield {"count": n, "open": " (", "close": " )", "end": " end", "context": EXAMPLES}
