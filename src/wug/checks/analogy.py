"""`kind: analogy`: is `a` to `b` as `c` is to `answer`, among the model's input embeddings?"""

import re
import weakref
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from wug.checks.inside import anatomy_of
from wug.checks.kind import Finding, kind
from wug.core.cases import Case, Judgement, Measure, Outcome
from wug.models.abilities import Unscorable
from wug.models.model import Model

if TYPE_CHECKING:
    from wug.models.inside.anatomy import Anatomy

FIELDS = ("a", "b", "c", "answer")
# Tokenizers mark the start of a word with one of these, or leave it unmarked.
WHOLE_WORD = re.compile(r"[Ġ▁]?([^\W\d_]+)")

_LEXICONS: "weakref.WeakKeyDictionary[Anatomy, dict[int, str]]" = weakref.WeakKeyDictionary()


def describe(judgement: Judgement) -> str:
    a, b, c = judgement.inputs
    return f"{a} : {b} :: {c} : [{judgement.predicted}], not [{judgement.expected}]"


@kind(FIELDS, describe=describe, casewise=False)
def analogy(model: Model, cases: Sequence[Case]) -> Iterator[Finding]:
    """The nearest whole word to b - a + c, those three aside, must be the answer, in any letter case.

    The accuracies of the baselines are measures: `no_exclusion`, `only_c`, `ignore_a`, `opposite_offset`, `reversed`.
    """
    import numpy as np

    from wug.analysis.analogies import solve

    anatomy = anatomy_of(model)
    if (lexicon := _LEXICONS.get(anatomy)) is None:
        lexicon = _LEXICONS[anatomy] = _lexicon(anatomy)
    rows = {token: row for row, token in enumerate(lexicon)}
    spellings, words = np.unique([word.lower() for word in lexicon.values()], return_inverse=True)
    found = {word: rows.get(_token(anatomy, word)) for case in cases for word in map(case.fields.__getitem__, FIELDS)}
    questions = np.array(
        [row for case in cases if None not in (row := [found[case.fields[name]] for name in FIELDS])], dtype=np.intp
    ).reshape(-1, len(FIELDS))
    vectors = anatomy.embedding(anatomy.tensor([list(lexicon)]))[0].float().cpu().numpy()
    answers = solve(vectors, questions[:, :3], words)

    offsets = iter(zip(words[answers.pop("offset")], words[questions[:, 3]], strict=True))
    for case in cases:
        *given, answer = (case.fields[name] for name in FIELDS)
        if missing := [word for word in (*given, answer) if found[word] is None]:
            reason = f"{missing[0]!r} is not one token of this model"
            yield Judgement(case, tuple(given), "unscorable", expected=answer, reason=reason)
        else:
            predicted, right = next(offsets)
            outcome: Outcome = "pass" if predicted == right else "fail"
            yield Judgement(case, tuple(given), outcome, predicted=str(spellings[predicted]), expected=answer)
    if len(questions):
        for name, given_rows in answers.items():
            yield Measure(name, float(np.mean(words[given_rows] == words[questions[:, 3]])))
        backwards = solve(vectors, questions[:, [1, 0, 3]], words)["offset"]
        yield Measure("reversed", float(np.mean(words[backwards] == words[questions[:, 2]])))


def _lexicon(anatomy: "Anatomy") -> dict[int, str]:
    """The tokens that are whole words after a space, with their spellings."""
    names = map(anatomy.name_of, range(len(anatomy.embedding.weight)))  # type: ignore[arg-type]
    matches = {token: match[1] for token, match in enumerate(map(WHOLE_WORD.fullmatch, names)) if match}
    return {token: word for token, word in matches.items() if _token(anatomy, word) == token}


def _token(anatomy: "Anatomy", word: str) -> int:
    """The word's only token, or -1."""
    tokens = anatomy.tokens(" " + word)
    if isinstance(tokens, Unscorable) or len(tokens.written) != 1:
        return -1
    return -1 if (token := tokens.ids[tokens.written[0]]) == anatomy.unknown_id else token
