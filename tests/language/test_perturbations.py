"""What each perturbation does to a known text, and what it keeps of any text."""

import importlib.util
import re
import unicodedata
from collections import Counter
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wug.core.errors import WugError
from wug.language.editing import article_for
from wug.language.lexicons import lexicon, read
from wug.language.perturbation import PERTURBATIONS, Perturb

needs_tagger = pytest.mark.skipif(not importlib.util.find_spec("en_core_web_sm"), reason="needs spaCy's English model")

# Random Unicode never spells a name or a contraction, so it is mixed with pieces on which each perturbation acts.
PIECES = [
    "Mary Smith", "John", "Paris", "San Diego", "Kenya", "French", "he", "Mother", "12", "3.5", "don't", "it is a",
    "do not", "color", "colour", "an awful", "good", "café", "cafe\u0301", "İı", "ß", "ſhe", "ΟΔΟΣ",
    "नमस्ते", "й", ".", "!",
]  # fmt: skip
ANY_TEXT = st.text(st.characters(exclude_categories=()), max_size=6)
TEXTS = st.lists(st.tuples(st.sampled_from(PIECES) | ANY_TEXT, st.sampled_from(["", " ", " ", "\n"])), max_size=8).map(
    lambda pieces: "".join(piece + gap for piece, gap in pieces)
)
CLAUSES = st.tuples(st.sampled_from(["She liked ", "It is ", "He didn't see ", "They are not "]), TEXTS).map("".join)


def same(view):
    return lambda before, after: view(before) == view(after)


def apart_from(*words):
    """The texts agree once these words, and the articles that may precede them, are taken out."""
    choices = "|".join(map(re.escape, sorted(words, key=len, reverse=True)))
    pattern = re.compile(rf"(?<!\w)(?:{choices}|an?)(?!\w)", re.IGNORECASE)
    return same(lambda text: pattern.sub("", text))


def one_slip(before, after):
    lost, gained = Counter(before) - Counter(after), Counter(after) - Counter(before)
    return max(lost.total(), gained.total()) <= 2 and all(map(str.isalnum, lost + gained))


def bag_of_words(text):
    return Counter(re.sub(r"[.!?…]", " ", text).casefold().split())


def unaccented(text):
    return [each for each in unicodedata.normalize("NFD", text) if not unicodedata.combining(each)]


def non_letters(text):
    return [each for each in text if not each.isalpha()]


def other_scripts(text):
    return [each for each in text if "\u0370" <= each < "\u1d00"]


def beyond_ascii(text):
    return [each for each in text if not each.isascii() and each != "’"]


def spellings():
    families = read("relations")["spelling"]
    return [
        stem + end for each in families for pair in each["stems"].items() for stem in pair for end in each["endings"]
    ]


def both_sides(pairs):
    return [*pairs, *pairs.values()]


def verbs_aside(text):
    return re.sub(r"(?i)n['’]t|['’](s|m|re|ll|ve)|not|will|wo|can?|is|are|am|have|\s", "", text)


RELATIONS = read("relations")
NAMES = lexicon("first_names") + lexicon("last_names")
PROMISES = {
    "typo": lambda before, after: one_slip(before, after) and non_letters(before) == non_letters(after),
    "swap_letters": lambda before, after: sorted(before) == sorted(after) and sum(map(str.__ne__, before, after)) == 2,
    "keyboard_typo": lambda before, after: len(before) == len(after) and sum(map(str.__ne__, before, after)) == 1,
    "drop_letter": lambda before, after: one_slip(before, after) and len(after) == len(before) - 1,
    "double_letter": lambda before, after: set(before) == set(after) and len(after) == len(before) + 1,
    "ocr_error": one_slip,
    **dict.fromkeys(["lowercase", "uppercase", "titlecase", "random_case"], same(str.casefold)),
    "punctuation": same(lambda text: re.sub("[.!…。！]", "", text)),
    "strip_punctuation": same(lambda text: [word.rstrip(".,;:!?…") for word in text.split()]),
    "whitespace": same(str.split),
    "strip_accents": same(lambda text: ([c for c in unaccented(text) if c.isalnum()], other_scripts(text))),
    "add_accent": same(unaccented),
    **dict.fromkeys(["contract", "expand"], same(verbs_aside)),
    "names": apart_from(*NAMES),
    "places": apart_from(*lexicon("cities"), *lexicon("countries")),
    "nationalities": apart_from(*lexicon("nationalities")),
    "numbers": same(lambda text: re.sub(r"(?i)[0-9]+|\ban?\b", "", text)),
    "gender": apart_from(*NAMES, *both_sides(RELATIONS["masculine_to_feminine"]), "his", "him", "her", "hers", "mrs"),
    **dict.fromkeys(["british", "american"], apart_from(*spellings())),
    "synonym": apart_from(*(word for group in RELATIONS["synonyms"] for word in group)),
    "antonym": apart_from(*both_sides(RELATIONS["antonyms"])),
    "replace": apart_from("good", "fine"),
    **dict.fromkeys(["append", "add_url"], lambda before, after: after.startswith(f"{before} ")),
    **dict.fromkeys(["prepend", "add_handle"], lambda before, after: after.endswith(f" {before}")),
    **dict.fromkeys(["shuffle", "shuffle_locally", "shuffle_ngrams", "swap_words", "reverse"], same(bag_of_words)),
    "one_of": same(lambda text: text.casefold().split()),
    "negate": lambda before, after: after.count("not") == before.count("not") + 1 and same(beyond_ascii)(before, after),
    "remove_negation": lambda before, after: (
        len(re.findall("not|n't", after)) == len(re.findall("not|n't", before)) - 1
        and same(beyond_ascii)(before, after)
    ),
}
KEYS = {
    "replace": {"words": {"good": "fine"}},
    "append": "Yes.",
    "prepend": "Yes.",
    "one_of": ["uppercase", "whitespace"],
}
TAGGED = {"gender", "negate", "remove_negation"}


def test_every_perturbation_makes_a_promise():
    shipped = {name for name, function in PERTURBATIONS.all().items() if function.__module__.startswith("wug.")}
    assert shipped == PROMISES.keys()


@pytest.mark.parametrize("name", [pytest.param(name, marks=[needs_tagger] * (name in TAGGED)) for name in PROMISES])
def test_the_promise_holds_on_any_text(name):
    perturb = Perturb.parse({name: KEYS.get(name, {})})
    changed = []

    @settings(derandomize=True, deadline=None, database=None)
    @given(CLAUSES | TEXTS if "negat" in name else TEXTS, st.integers(0, 2**16))
    def check(text, seed):
        if after := perturb.apply(text, Random(seed)):
            changed.append(after)
            assert after != text
            assert after == perturb.apply(text, Random(seed))
            assert PROMISES[name](text, after)

    check()
    assert changed, "the perturbation never applied, so nothing was checked"


@pytest.mark.parametrize(
    ("perturb", "text", "expected"),
    [
        ("contract", "It is not what it is. I cannot go.", "It's not what it is. I can't go."),
        ("contract", "I have a cat, and both of you are late.", None),
        ("expand", "I won’t say it's a shame.", "I will not say it is a shame."),
        ("expand", "It's gone, and John's dog isn't back, isn't it?", None),
        ("british", "My FAVORITE color was canceled.", "My FAVOURITE colour was cancelled."),
        ("american", "The analyses at example.com", None),
        ("antonym", "An easy exam", "A difficult exam"),
        ("antonym", "See example.com/good", None),
        ({"replace": {"words": {"bad film": "awful play"}}}, "A bad film.", "An awful play."),
        ("strip_accents", "Crème brûlée, й", "Creme brulee, й"),
        ("punctuation", "Really?", None),
        ("strip_punctuation", "Yes, 3.5 stars!", "Yes 3.5 stars"),
        ("reverse", "The dog bit Mary.", "Mary bit dog the."),
        ("reverse", "Mary bit the dog.", "Dog the bit Mary."),
        ("numbers", "At 10:30 on 2020-01-05, 1 of 3.5", None),
        ("names", "In April we flew to San Diego.", None),
        ("gender", "He thanked the waitress.", "She thanked the waiter."),
        (["lowercase", {"append": "OK"}], "Fine", "fine OK"),
        (["british", "uppercase"], "no such spelling", None),
        ({"one_of": ["british", "uppercase"]}, "ok", "OK"),
    ],
)
def test_known_answers(perturb, text, expected):
    assert Perturb.parse(perturb).variants(text, 3, seed=0) == ([expected] if expected else [])


@needs_tagger
@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("negate", "She liked the film.", "She did not like the film."),
        ("negate", "The staff has a plan.", "The staff does not have a plan."),
        ("negate", "They have been helpful.", "They have not been helpful."),
        ("negate", "I never liked it.", None),
        ("negate", "Is it good?", None),
        ("remove_negation", "She didn't buy the book.", "She bought the book."),
        ("remove_negation", "He won't come.", "He will come."),
        ("remove_negation", "I did not see anyone.", None),
        ("gender", "I gave her her coat, and the hat is his.", "I gave him his coat, and the hat is hers."),
    ],
)
def test_known_answers_with_the_tagger(name, text, expected):
    assert Perturb.parse(name).apply(text, Random(0)) == expected


def test_a_name_changes_alike_on_both_sides_of_a_pair():
    variants = Perturb.parse("names").joint_variants(("John met Paul and Mary.", "Paul met John."), 20, seed=1)
    assert len(variants) == 20
    for premise, hypothesis in variants:
        john, _, paul, _, mary = premise.rstrip(".").split()
        assert hypothesis == f"{paul} met {john}."
        assert john != paul
        assert john in lexicon("male_names")
        assert mary in lexicon("female_names")


def test_numbers_keep_their_order():
    for variant in Perturb.parse("numbers").variants("2 3 3 99 100", 10, seed=0):
        a, b, c, d, e = map(int, variant.split())
        assert 2 < a < b == c < d < e


def test_variants_depend_on_the_seed():
    typo = Perturb.parse("typo")
    assert typo.variants("a wonderful film", 5, 1) == typo.variants("a wonderful film", 5, 1)
    assert typo.variants("a wonderful film", 5, 1) != typo.variants("a wonderful film", 5, 2)


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("tpyo", "did you mean 'typo'"),
        ([], "empty"),
        ({"typo": "3"}, "takes no value"),
        ({"shuffle_locally": {"windw": 2}}, "did you mean 'window'"),
        ("append", "'text' is missing"),
    ],
)
def test_a_bad_perturbation_is_refused(given, message):
    with pytest.raises(WugError, match=message):
        Perturb.parse(given)


def test_articles_follow_the_sound():
    for word in ["hour", "owl", "unimportant", "8", "11", "18,000", "FBI", "Uzbek", "umpire"]:
        assert article_for(word) == "an", word
    for word in ["unit", "European", "one", "useless", "Ukrainian", "Ugandan", "110", "US", "house"]:
        assert article_for(word) == "a", word


def test_an_unknown_lexicon_is_named():
    with pytest.raises(WugError, match="did you mean 'cities'"):
        lexicon("citys")


def test_no_word_is_in_two_lists_that_perturbations_swap_within():
    lists = ["female_names", "male_names", "last_names", "cities", "countries", "nationalities"]
    assert Counter(word for name in lists for word in lexicon(name)).most_common(1)[0][1] == 1
