import itertools
from pathlib import Path
from random import Random

from wug.language import basque
from wug.language.agreement import Paradigms, dependencies, morphology
from wug.language.editing import article_for
from wug.language.nonce import Substitutes, constructions
from wug.language.treebank import read_treebank

DATA = Path(__file__).parents[1] / "data"
ENGLISH = read_treebank(DATA / "english.conllu")
FOUND = {(each.sentence.id, each.subject.form): each for each in dependencies(ENGLISH)}


def test_attractors_are_nouns_of_the_other_number():
    assert FOUND["one-attractor", "dog"].attractors == 1
    assert FOUND["two-attractors", "dogs"].attractors == 2
    assert FOUND["matching", "cat"].attractors == 0
    assert FOUND["transitive", "dogs"].attractors == 0


def test_the_last_noun_is_right_exactly_when_there_is_no_attractor():
    assert all((each.last_noun == each.number) == (each.attractors == 0) for each in FOUND.values())


def test_mixed_coordinated_and_collective_subjects_are_left_out():
    assert {"mixed", "coordinated", "collective"}.isdisjoint(name for name, _ in FOUND)


def test_relative_clauses_are_told_apart():
    kinds = [FOUND[key].relative_clause for key in [("overt", "cat"), ("reduced", "cats"), ("one-attractor", "dog")]]
    assert kinds == ["overt", "reduced", "none"]


def test_the_wrong_form_is_one_that_the_treebank_attests():
    assert FOUND["copula", "cats"].wrong == "is"
    assert ("complement", "farmer") not in FOUND, '"say" never occurs'


def test_a_nonce_sentence_keeps_its_morphology_capitals_and_articles():
    paradigms = Paradigms(ENGLISH)
    cells = {(word.form.lower(), morphology(word)) for sentence in ENGLISH for word in sentence.words}
    substitutes, rng, texts = Substitutes(ENGLISH, paradigms), Random(0), set()
    for original in constructions(ENGLISH, paradigms, consistency=1, min_count=1) * 20:
        nonce = substitutes.nonce(original, rng)
        words = nonce.sentence.words
        texts.add(nonce.sentence.text)
        assert all((word.form.lower(), morphology(word)) in cells for word in words)
        assert nonce.sentence.text[slice(*nonce.target.span)] == nonce.target.form
        assert {nonce.wrong + "s", nonce.wrong.removesuffix("s")} >= {nonce.target.form}
        assert nonce.sentence.text[0].isupper()
        for article, noun in itertools.pairwise(words):
            assert article.form.lower() not in ("a", "an") or article.form.lower() == article_for(noun.form)
    assert len(texts) > 50


def test_a_pattern_must_recur_in_both_numbers():
    paradigms = Paradigms(ENGLISH)
    patterns = [
        {each.pattern for each in constructions(ENGLISH, paradigms, consistency=1, min_count=n)} for n in (1, 2)
    ]
    assert patterns == [{"NOUN NOUN VERB", "NOUN VERB VERB"}, {"NOUN NOUN VERB"}]


def test_basque_auxiliaries_and_suffixes():
    sentences = read_treebank(DATA / "basque.conllu")
    assert [word.form for each in sentences for word in basque.auxiliaries(each)] == ["du", "dituzte", "zen", "dio"]
    assert [suffix for _, suffix in basque.suffixed(sentences[-1])] == ["ak", "ari", "a"]
    assert basque.AUXILIARIES["ditu"] == ("Sing", "Plur", "absent")
    assert len(basque.AUXILIARIES) == 36
