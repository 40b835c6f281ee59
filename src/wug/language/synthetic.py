"""English with another grammar: six word orders, polypersonal agreement and case (Ravfogel, Goldberg & Linzen 2019).

>>> rewrite(the_dogs_chase_the_cat, Grammar("sov", "polypersonal", "unambiguous")).text
'the dogkon the catkin chasekinkon'
"""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Literal, NamedTuple, get_args

from wug.language.agreement import NOUNS, OPPOSITE
from wug.language.treebank import Sentence, Word

Order = Literal["svo", "sov", "vso", "vos", "osv", "ovs", "flexible"]
Agreement = Literal["subject", "polypersonal"]
CaseSystem = Literal["none", "unambiguous", "syncretic", "argument-only", "ergative"]

FIXED_ORDERS = [order for order in get_args(Order) if order != "flexible"]
SUBJECT_SUFFIX = {"Sing": "kar", "Plur": "kon"}
OBJECT_SUFFIX = {"Sing": "kin", "Plur": "ker"}
UNMARKED_PAST = {"was": "were"}
VERB_GROUP = ("aux", "cop", "compound:prt", "advmod")
SPLITS = {"train": 0.8, "dev": 0.1, "test": 0.1}


@dataclass(frozen=True)
class Grammar:
    order: Order = "svo"
    agreement: Agreement = "polypersonal"
    case: CaseSystem = "none"

    def __str__(self) -> str:
        return f"{self.order}-{self.agreement}-{self.case}"

    def verb_suffix(self, subject: str, object_: str | None) -> str:
        """One suffix for each argument that the verb agrees with, in alphabetical order."""
        suffixes = [self._role_suffix("subject", subject, transitive=object_ is not None)]
        if object_ and self.agreement == "polypersonal":
            suffixes.append(OBJECT_SUFFIX[object_])
        return "".join(sorted(suffixes))

    def noun_suffix(self, role: str, number: str, *, transitive: bool) -> str:
        if self.case == "argument-only":
            return OBJECT_SUFFIX[number]
        if self.case == "syncretic" and (role, number) == ("object", "Plur"):
            return SUBJECT_SUFFIX["Sing"]
        return self._role_suffix(role, number, transitive=transitive)

    def _role_suffix(self, role: str, number: str, *, transitive: bool) -> str:
        like_an_object = role == "object" or (self.case == "ergative" and not transitive)
        return (OBJECT_SUFFIX if like_an_object else SUBJECT_SUFFIX)[number]


class Clause(NamedTuple):
    """A verb to hide, and what must be predicted there."""

    verb: int
    """Its place among the rewritten words."""
    stem: str
    subject: str
    """`Sing` or `Plur`."""
    object: str | None
    attractors: int
    """Nouns of the other number between subject and verb, counted in the new order."""


class Rewritten(NamedTuple):
    id: str
    words: tuple[str, ...]
    clauses: tuple[Clause, ...]

    @property
    def text(self) -> str:
        return " ".join(self.words)

    def with_word(self, place: int, word: str) -> str:
        return " ".join((*self.words[:place], word, *self.words[place + 1 :]))


class _Arguments(NamedTuple):
    verb: Word
    subject: Word
    object: Word | None


def split(sentences: Iterable[Sentence], seed: int = 0) -> dict[str, list[Sentence]]:
    """Divide by original text, so that every grammar has the same test set and no repeated sentence crosses over."""
    parts: dict[str, list[Sentence]] = {name: [] for name in SPLITS}
    for sentence in sentences:
        [name] = Random(f"{seed}/{sentence.text.lower()}").choices(list(SPLITS), list(SPLITS.values()))
        parts[name].append(sentence)
    return parts


def has_object(sentence: Sentence) -> bool:
    return any(word.relation == "obj" for word in sentence.words)


def rewrite(sentence: Sentence, grammar: Grammar, seed: int = 0) -> Rewritten:
    """The sentence in this grammar, in lower case."""
    words = reorder(sentence, grammar.order, Random(f"{seed}/{sentence.text}"))
    place = {word.index: position for position, word in enumerate(words)}
    forms = {word.index: _without_agreement(word) for word in words}
    clauses = []
    for verb, subject, object_ in filter(None, (_arguments(sentence, word) for word in sentence.words)):
        number, object_number = subject.feats["Number"], object_.feats["Number"] if object_ else None
        first, last = sorted((place[subject.index], place[verb.index]))
        attractors = sum(
            word.upos in NOUNS and word.feats.get("Number") == OPPOSITE[number] for word in words[first + 1 : last]
        )
        clauses.append(Clause(place[verb.index], forms[verb.index], number, object_number, attractors))
        forms[verb.index] += grammar.verb_suffix(number, object_number)
        for role, noun in (("subject", subject), ("object", object_)):
            # Without case, the English plural is all that shows a noun's number, so it stays.
            if noun and grammar.case != "none":
                stem = noun.lemma.lower() if noun.upos in NOUNS else noun.form.lower()
                forms[noun.index] = stem + grammar.noun_suffix(role, noun.feats["Number"], transitive=bool(object_))
    return Rewritten(sentence.id, tuple(forms[word.index] for word in words), tuple(sorted(clauses)))


def wrong_verbs(clause: Clause, grammar: Grammar) -> list[str]:
    """The verb with every other combination of numbers for the same arguments."""
    objects: Sequence[str | None] = list(OPPOSITE) if clause.object else [None]
    suffixes = {grammar.verb_suffix(*numbers) for numbers in itertools.product(OPPOSITE, objects)}
    return [clause.stem + suffix for suffix in sorted(suffixes - {grammar.verb_suffix(clause.subject, clause.object)})]


def reorder(sentence: Sentence, order: Order, rng: Random) -> list[Word]:
    """The same words, with subject, verb group and object arranged in this order at every verb."""
    arranged: list[Word] = []
    pending = [(word, False) for word in reversed(sentence.words) if word.head is None]
    while pending:
        word, is_placed = pending.pop()
        if is_placed:
            arranged.append(word)
        else:
            chosen = rng.choice(FIXED_ORDERS) if order == "flexible" else order
            pending += [(each, each is word) for each in reversed(_arrange(sentence, word, chosen))]
    return arranged


def _arrange(sentence: Sentence, head: Word, order: str) -> list[Word]:
    """A head among its direct dependents."""
    family = sorted([head, *sentence.children(head)], key=lambda word: word.index)
    if not _is_predicate(sentence, head):
        return family
    roles = {word.index: "v" if word is head else _role(word, head) for word in family}
    if {"s", "o"}.isdisjoint(roles.values()):
        return family
    if head.upos != "VERB":
        # In "is a good cook", the noun's own modifiers belong to the predicate.
        start = min(word.index for word in family if word is head or word.relation == "cop")
        roles |= {word.index: "v" for word in family if start < word.index < head.index and not roles[word.index]}
    others = [word for word in family if not roles[word.index]]
    block = [word for role in order for word in family if roles[word.index] == role]
    return [*(w for w in others if w.index < head.index), *block, *(w for w in others if w.index > head.index)]


def _is_predicate(sentence: Sentence, word: Word) -> bool:
    return word.upos in ("VERB", "AUX") or any(child.relation == "cop" for child in sentence.children(word))


def _is_outer(word: Word, head: Word) -> bool:
    """In "the answer is that she left", the first three words hang from "left" but are outside its clause."""
    return word.deprel.endswith(":outer") or (word.relation == "cop" and head.upos == "VERB")


def _role(word: Word, head: Word) -> str | None:
    if word.feats.get("PronType") in ("Rel", "Int") or _is_outer(word, head):
        return None
    if word.relation in ("nsubj", "csubj"):
        return "s"
    if word.relation in ("obj", "ccomp", "xcomp"):
        return "o"
    return "v" if word.relation in VERB_GROUP or word.deprel in VERB_GROUP else None


def _arguments(sentence: Sentence, head: Word) -> _Arguments | None:
    """A clause whose subject, and object if it has one, show a number. A coordination does not."""
    if not _is_predicate(sentence, head):
        return None
    by_relation = {child.relation: child for child in sentence.children(head) if not _is_outer(child, head)}
    subject, object_ = by_relation.get("nsubj"), by_relation.get("obj")
    for noun in filter(None, (subject, object_)):
        if noun.feats.get("Number") not in OPPOSITE or any(c.relation == "conj" for c in sentence.children(noun)):
            return None
    return _Arguments(by_relation.get("cop", head), subject, object_) if subject else None


def _without_agreement(word: Word) -> str:
    form = word.form.lower()
    if word.upos not in ("VERB", "AUX"):
        return form
    if word.feats.get("Tense") == "Pres" and word.feats.get("VerbForm") == "Fin":
        return word.lemma.lower()
    return UNMARKED_PAST.get(form, form)
