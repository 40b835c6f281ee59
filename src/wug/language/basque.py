"""Basque, whose auxiliary agrees with three arguments at once (Ravfogel, Tyers & Goldberg 2018)."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from wug.language.treebank import Sentence, Word

ABSENT = "absent"


class Arguments(NamedTuple):
    """The number of each argument: `Sing`, `Plur` or `absent`."""

    ergative: str
    absolutive: str
    dative: str


# Third-person indicative auxiliaries, by ergative and dative: the forms for a singular and for a plural absolutive.
_ROWS = {
    (ABSENT, ABSENT): ("da dira", "zen ziren"),
    (ABSENT, "Sing"): ("zaio zaizkio", "zitzaion zitzaizkion"),
    (ABSENT, "Plur"): ("zaie zaizkie", "zitzaien zitzaizkien"),
    ("Sing", ABSENT): ("du ditu", "zuen zituen"),
    ("Plur", ABSENT): ("dute dituzte", "zuten zituzten"),
    ("Sing", "Sing"): ("dio dizkio", "zion zizkion"),
    ("Sing", "Plur"): ("die dizkie", "zien zizkien"),
    ("Plur", "Sing"): ("diote dizkiote", "zioten zizkioten"),
    ("Plur", "Plur"): ("diete dizkiete", "zieten zizkieten"),
}
PRESENT, PAST = (
    {
        form: Arguments(ergative, absolutive, dative)
        for (ergative, dative), tenses in _ROWS.items()
        for absolutive, form in zip(("Sing", "Plur"), tenses[tense].split(), strict=True)
    }
    for tense in (0, 1)
)
AUXILIARIES = PRESENT | PAST

# The ergative singular and the absolutive plural are both -ak.
SUFFIXES = {
    ("Abs", "Sing"): "a",
    ("Abs", "Plur"): "ak",
    ("Erg", "Sing"): "ak",
    ("Erg", "Plur"): "ek",
    ("Dat", "Sing"): "ari",
    ("Dat", "Plur"): "ei",
}


def auxiliaries(sentence: Sentence) -> Iterator[Word]:
    """The auxiliaries whose annotation confirms what the table says of their form."""
    for word in sentence.words:
        annotated = Arguments(*(word.feats.get(f"Number[{case}]", ABSENT) for case in ("erg", "abs", "dat")))
        if word.relation == "aux" and AUXILIARIES.get(word.form) == annotated and sentence.is_written_out(word):
            yield word


def same_tense(form: str) -> Mapping[str, Arguments]:
    return PRESENT if form in PRESENT else PAST


def suffixed(sentence: Sentence) -> Iterator[tuple[Word, str]]:
    """The nouns and adjectives that end in the suffix of a core case, each with that suffix."""
    for word in sentence.words:
        suffix = SUFFIXES.get((word.feats.get("Case", ""), word.feats.get("Number", "")))
        is_inflected = suffix and word.form.endswith(suffix) and len(word.form) > len(suffix) + 1
        if suffix and is_inflected and word.upos in ("NOUN", "ADJ") and sentence.is_written_out(word):
            yield word, suffix
