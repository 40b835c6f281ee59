"""Adding and removing the negation of an English main clause. Both need the tagger.

They decline whatever they cannot do plainly: questions, commands, several sentences, joined verbs, and clauses with
words such as *never* or *any*, which negation would leave ungrammatical or change in sense.
"""

from random import Random
from typing import Any

from wug.language.editing import cased_like, splice
from wug.language.perturbation import perturbation
from wug.language.tagger import inflect, parse

DO = {"VBD": "did", "VBZ": "does", "VBP": "do"}
WHOLE_AUXILIARY = {"ca": "can", "wo": "will", "sha": "shall"}
NOT = {"not", "n't", "n’t"}
POLARITY_WORDS = {
    "never", "no", "nobody", "nothing", "none", "neither", "nor", "nowhere", "hardly", "barely", "scarcely", "only",
    "any", "anyone", "anybody", "anything", "anymore", "ever", "yet", "either", "even", "all", "much", "until", "ai",
}  # fmt: skip


@perturbation
def negate(text: str, rng: Random) -> str | None:
    """*She liked it* becomes *She did not like it*."""
    verb = _finite_verb(text)
    if verb is None or any(word.lower_ in NOT for word in verb.sent):
        return None
    end = verb.idx + len(verb)
    if verb.pos_ == "AUX" or verb.lemma_ == "be":
        return splice(text, end, end, "not" if verb.lower_ == "can" else " not")
    if verb.tag_ not in DO or not verb.is_lower:
        return None
    return splice(text, verb.idx, end, f"{DO[verb.tag_]} not {verb.lemma_}")


@perturbation
def remove_negation(text: str, rng: Random) -> str | None:
    """*She didn't like it* becomes *She liked it*."""
    auxiliary = _finite_verb(text)
    if auxiliary is None or [word.i for word in auxiliary.sent if word.lower_ in NOT] != [auxiliary.i + 1]:
        return None
    negation, verb = auxiliary.nbor(), auxiliary.head
    if auxiliary.lemma_ == "do" and verb.i == negation.i + 1:
        inflected = inflect(verb.lower_, auxiliary.tag_) if auxiliary.tag_ in DO else None
        return inflected and splice(text, auxiliary.idx, verb.idx + len(verb), cased_like(verb.text, inflected))
    whole = cased_like(auxiliary.text, WHOLE_AUXILIARY.get(auxiliary.lower_, auxiliary.text))
    return splice(text, auxiliary.idx, negation.idx + len(negation), whole)


def _finite_verb(text: str) -> Any:
    """The verb that carries the tense of a plain statement, or None."""
    sentences = list(parse(text).sents)
    if len(sentences) != 1 or "?" in text or any(word.lower_ in POLARITY_WORDS for word in sentences[0]):
        return None
    root = sentences[0].root
    roles = {child.dep_: child for child in root.children}
    subject = roles.get("nsubj", roles.get("nsubjpass", roles.get("expl")))
    if root.pos_ not in ("VERB", "AUX") or subject is None or "conj" in roles:
        return None
    verb = next((child for child in root.lefts if child.dep_ in ("aux", "auxpass")), root)
    return verb if roles.get("expl", subject).i < verb.i else None
