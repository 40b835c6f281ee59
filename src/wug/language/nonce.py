"""Grammatical nonsense, to test agreement without meaning (Gulordava et al. 2018)."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from random import Random

from wug.language.agreement import NOUNS, OPPOSITE, Morphology, Paradigms, is_plain, morphology
from wug.language.editing import article_for, cased_like
from wug.language.treebank import Sentence, Word

CONTENT = ("NOUN", "VERB", "ADJ", "ADV", "PROPN", "NUM")
GAP = range(3, 14)
"""How many words may lie between the two that agree."""
AMBIGUITY = 0.1
"""A substitute has another part of speech at most this often."""


@dataclass(frozen=True)
class Construction:
    """Two words that agree in number. The right one is the target."""

    sentence: Sentence
    target: Word
    wrong: str
    pattern: str


def constructions(
    sentences: Sequence[Sentence], paradigms: Paradigms, *, consistency: float, min_count: int
) -> list[Construction]:
    """Long arcs whose pattern agrees in this share of its uses, and at least `min_count` times in each number."""
    arcs = [(sentence, *arc) for sentence in sentences for arc in _long_arcs(sentence)]
    uses = Counter(pattern for *_, pattern in arcs)
    agreeing = [arc for arc in arcs if arc[1].feats["Number"] == arc[2].feats["Number"]]
    by_number = Counter((pattern, right.feats["Number"]) for _, _, right, pattern in agreeing)

    def is_rule(pattern: str) -> bool:
        counts = [by_number[pattern, number] for number in OPPOSITE]
        return min(counts) >= min_count and sum(counts) >= consistency * uses[pattern]

    return [
        Construction(sentence, right, wrong, pattern)
        for sentence, _, right, pattern in agreeing
        if is_rule(pattern) and sentence.is_written_out(right) and (wrong := paradigms.other_number(right))
    ]


def _long_arcs(sentence: Sentence) -> Iterator[tuple[Word, Word, str]]:
    for word in sentence.words:
        if word.head is None or not _can_agree(sentence, word, sentence.words[word.head]):
            continue
        first, last = sorted((word.index, word.head))
        left, *between, right = sentence.words[first : last + 1]
        if len(between) not in GAP or not all(end.feats.get("Number") in OPPOSITE for end in (left, right)):
            continue
        is_projective = all(each.head is not None and first <= each.head <= last for each in between)
        if is_projective:
            dependents = [each for each in between if each.head in (first, last)]
            yield left, right, " ".join(each.upos for each in (left, *dependents, right))


def _can_agree(sentence: Sentence, word: Word, head: Word) -> bool:
    """Whether grammar could tie this word's number to its head's. In a small treebank, other arcs agree by chance."""
    if word.relation in ("det", "amod"):
        return True
    if word.relation == "nsubj":
        is_coordinated = any(child.relation == "conj" for child in sentence.children(word))
        return head.upos not in NOUNS and not is_coordinated
    subjects = [child for child in sentence.children(word) if child.relation in ("nsubj", "csubj", "expl")]
    if word.relation == "acl":
        return all(subject.feats.get("PronType") == "Rel" for subject in subjects)
    return word.relation == "conj" and word.upos in ("VERB", "AUX", "ADJ") and not subjects


class Substitutes:
    """For each part of speech and morphology, the treebank's words that have it unambiguously."""

    def __init__(self, sentences: Sequence[Sentence], paradigms: Paradigms) -> None:
        self._paradigms = paradigms
        words = [word for sentence in sentences for word in sentence.words if is_plain(word)]
        uses = Counter((word.form.lower(), word.upos) for word in words)
        found: dict[Morphology, dict[str, Word]] = defaultdict(dict)
        for word in words:
            form = word.form.lower()
            if word.upos in CONTENT and uses[form, word.upos] >= (1 - AMBIGUITY) * paradigms.frequency[form]:
                found[morphology(word)].setdefault(form, word if word.upos == "PROPN" else replace(word, form=form))
        self._words = {cell: list(by_form.values()) for cell, by_form in found.items()}
        self._inflecting = {cell: list(filter(paradigms.other_number, each)) for cell, each in self._words.items()}

    def nonce(self, construction: Construction, rng: Random) -> Construction:
        """The same tree, with a random word in place of each content word that has a substitute."""
        sentence, target, wrong = construction.sentence, construction.target, construction.wrong
        forms = {}
        for word in sentence.words:
            pool = (self._inflecting if word is target else self._words).get(morphology(word), [])
            if word.index and (article := sentence.words[word.index - 1].form.lower()) in ("a", "an"):
                pool = [each for each in pool if article_for(each.form) == article]
            if pool and sentence.is_written_out(word) and "PronType" not in word.feats:
                substitute = rng.choice(pool)
                forms[word.index] = cased_like(word.form, substitute.form)
                if word is target:
                    wrong = cased_like(word.form, self._paradigms.other_number(substitute) or wrong)
        changed = sentence.with_forms(forms)
        return Construction(changed, changed.words[target.index], wrong, construction.pattern)
