"""Subject-verb agreement as it occurs in a treebank (Linzen, Dupoux & Goldberg 2016)."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from wug.language.editing import cased_like
from wug.language.treebank import Sentence, Word

OPPOSITE = {"Sing": "Plur", "Plur": "Sing"}
NOUNS = ("NOUN", "PROPN")
# English nouns that take either number. Those of other languages are found from their use in the treebank.
COLLECTIVES = frozenset(
    "army audience band class club committee company council couple crew crowd family government group half jury lot "  # noqa: SIM905
    "majority minority number pair percent police public rest staff team variety".split()
)

Morphology = tuple[str, frozenset[tuple[str, str]]]


def morphology(word: Word, **changes: str) -> Morphology:
    return word.upos, frozenset({**word.feats, **changes}.items())


def is_plain(word: Word) -> bool:
    """Whether this is a whole word, correctly spelled: not a clitic, an abbreviation or a typo."""
    return word.form.isalpha() and {"Typo", "Abbr", "Style", "Foreign"}.isdisjoint(word.feats)


class Paradigms:
    """The forms of each lemma, as far as a treebank shows them."""

    def __init__(self, sentences: Iterable[Sentence]) -> None:
        self._forms: dict[tuple[str, Morphology], Counter[str]] = defaultdict(Counter)
        self.frequency: Counter[str] = Counter()
        for sentence in sentences:
            for word in filter(is_plain, sentence.words):
                self._forms[word.lemma, morphology(word)][word.form.lower()] += 1
                self.frequency[word.form.lower()] += 1

    def other_number(self, word: Word) -> str | None:
        """The word in the opposite number, if that form is attested and differs from every form of its own number."""
        if word.feats.get("Number") not in OPPOSITE or not is_plain(word):
            return None
        own = self._usual(word.lemma, morphology(word))
        other = self._usual(word.lemma, morphology(word, Number=OPPOSITE[word.feats["Number"]]))
        return cased_like(word.form, other) if other and own == word.form.lower() != other else None

    def _usual(self, lemma: str, cell: Morphology) -> str | None:
        forms = self._forms.get((lemma, cell))
        return forms.most_common(1)[0][0] if forms else None


@dataclass(frozen=True)
class Dependency:
    """A subject and the verb that agrees with it."""

    sentence: Sentence
    subject: Word
    verb: Word
    wrong: str
    """The verb in the other number."""

    @property
    def number(self) -> str:
        return self.subject.feats["Number"]

    @property
    def between(self) -> Sequence[Word]:
        return self.sentence.words[self.subject.index + 1 : self.verb.index]

    @property
    def intervening(self) -> list[str]:
        """The number of each noun between subject and verb."""
        return [word.feats["Number"] for word in self.between if _is_numbered_noun(word)]

    @property
    def attractors(self) -> int:
        return self.intervening.count(OPPOSITE[self.number])

    @property
    def last_noun(self) -> str:
        return [self.number, *self.intervening][-1]

    @property
    def relative_clause(self) -> str:
        """`none`; `overt`, with a relative word such as "that"; or `reduced`, without one."""
        for clause in self.between:
            if clause.deprel == "acl:relcl":
                words = self.sentence.subtree(clause)
                is_overt = words[0].upos == "SCONJ" or any(word.feats.get("PronType") == "Rel" for word in words)
                return "overt" if is_overt else "reduced"
        return "none"

    @property
    def nouns_before(self) -> list[str]:
        return [word.form for word in self.sentence.words[: self.verb.index] if word.upos in NOUNS]


def dependencies(sentences: Sequence[Sentence]) -> Iterator[Dependency]:
    """Third-person present verbs after a noun subject, where all the nouns between them have one number."""
    paradigms = Paradigms(sentences)
    links = [(sentence, *link) for sentence in sentences for link in _links(sentence)]
    collectives = COLLECTIVES | {
        subject.lemma
        for _, subject, verb in links
        if (subject.feats["Number"], verb.feats.get("Number")) == ("Sing", "Plur")
    }
    for sentence, subject, verb in links:
        agrees = subject.feats["Number"] == verb.feats.get("Number") and subject.lemma not in collectives
        if agrees and sentence.is_written_out(verb) and (wrong := paradigms.other_number(verb)):
            dependency = Dependency(sentence, subject, verb, wrong)
            if len(set(dependency.intervening)) <= 1:
                yield dependency


def _links(sentence: Sentence) -> Iterator[tuple[Word, Word]]:
    for subject in sentence.words:
        if subject.relation != "nsubj" or subject.head is None or subject.upos != "NOUN":
            continue
        if not _is_numbered_noun(subject) or any(child.relation == "conj" for child in sentence.children(subject)):
            continue
        head = sentence.words[subject.head]
        if sum(child.relation in ("nsubj", "csubj", "expl") for child in sentence.children(head)) > 1:
            continue
        helpers = [child for child in sentence.children(head) if child.relation in ("aux", "cop")]
        verb = next((word for word in (*helpers, head) if word.feats.get("VerbForm") == "Fin"), None)
        if verb and verb.index > subject.index and _is_third_person_present(verb.feats):
            yield subject, verb


def _is_third_person_present(feats: Mapping[str, str]) -> bool:
    return (feats.get("Tense"), feats.get("Person", "3"), feats.get("Mood", "Ind")) == ("Pres", "3", "Ind")


def _is_numbered_noun(word: Word) -> bool:
    return word.upos in NOUNS and word.feats.get("Number") in OPPOSITE
