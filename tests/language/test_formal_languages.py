import itertools
import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wug.core.errors import WugError
from wug.language.formal.catalogue import EXAMPLES, language_from, named_language, usual_name
from wug.language.formal.grammar import Grammar
from wug.language.formal.language import END
from wug.language.formal.regex import regex_language


def strings(alphabet, longest):
    return ["".join(each) for length in range(longest + 1) for each in itertools.product(alphabet, repeat=length)]


def odd_ones_before_odd_zeros(text):
    odd_runs = "".join(symbol for symbol, run in itertools.groupby(text) if len(list(run)) % 2)
    return "10" in odd_runs


TOMITA = {
    1: lambda text: "0" not in text,
    2: lambda text: text == "10" * (len(text) // 2),
    3: lambda text: not odd_ones_before_odd_zeros(text),
    4: lambda text: "000" not in text,
    5: lambda text: text.count("0") % 2 == text.count("1") % 2 == 0,
    6: lambda text: (text.count("0") - text.count("1")) % 3 == 0,
    7: lambda text: bool(re.fullmatch("0*1*0*1*", text)),
}


@pytest.mark.parametrize(("name", "counts"), [("dyck1", [1, 2, 5]), ("dyck2", [2, 8, 40]), ("shuffle2", [2, 10, 70])])
def test_bracket_languages_have_their_known_numbers_of_members(name, counts):
    assert [len(named_language(name).members(length)) for length in (2, 4, 6)] == counts


def test_minimal_tomita_automata_have_their_known_sizes():
    assert [len(named_language(f"tomita{number}")) for number in range(1, 8)] == [2, 3, 5, 4, 4, 3, 5]


@pytest.mark.parametrize("number", TOMITA)
def test_tomita_languages_follow_their_definitions(number):
    language = named_language(f"tomita{number}")
    assert all((text in language) == TOMITA[number](text) for text in strings("01", 9))


@pytest.mark.parametrize(
    ("name", "members", "others"),
    [
        ("tomita3", ["1001100"], ["100110"]),
        ("anbn", ["ab", "aaabbb"], ["", "aab", "abab", "ba", "abb", "ax"]),
        ("anbncn", ["abc", "aabbcc"], ["aabbc", "aabcbc", "ac", "aabcc"]),
        ("dyck2", ["", "([])[]"], ["([)]", ")("]),
        ("shuffle2", ["([)]"], ["(]", ")("]),
        ("palindrome", ["cabBAC"], ["", "cabCAB", "aAaA"]),
        ("reversal", ["cab#bac"], ["#", "cab#cab", "a#a#"]),
        ("parentheses2", ["a(b(c))"], ["((()))", ")("]),
        ("json", ["[]", "[0,S,T]"], ["[0,]", "[00]"]),
        ("email", ["a1@b.net"], ["25.net", "1@b.net"]),
    ],
)
def test_membership(name, members, others):
    language = named_language(name)
    assert [text for text in members + others if text in language] == members


def test_next_symbols():
    assert named_language("anbn").next_symbols("aabb") == [{"a"}, {"a", "b"}, {"a", "b"}, {"b"}, {END}]
    assert named_language("dyck2").next_symbols("(]") == [{"(", "[", END}, {"(", "[", ")"}, set()]


@pytest.mark.parametrize("name", EXAMPLES)
def test_samples_are_members_of_the_size_asked_and_near_misses_are_not(name):
    language, rng = named_language(name), Random(0)
    for dimension in language.dimensions:
        drawn = {size: text for size in range(1, 16) if (text := language.sample_by(dimension, size, rng))}
        assert drawn
        for size, text in drawn.items():
            assert text in language
            assert language.sizes(text)[dimension] == size
            misses = language.near_misses(text, rng)
            assert not any(miss in language for miss in misses)
        assert misses


@pytest.mark.parametrize("size", [5, 10])
def test_a_random_automaton_is_minimal_and_its_draws_differ(size):
    first, second = named_language(f"random{size}"), named_language(f"random{size}-1")
    assert len(first.minimal()) == len(second.minimal()) == size
    assert first.table != second.table


def test_names_may_be_spelt_as_papers_spell_them():
    assert [usual_name(name) for name in ("Shuffle-Dyck-2", "e-mail", "random-5-1")] == [
        "shuffle2",
        "email",
        "random5-1",
    ]


PATTERNS = st.recursive(
    st.sampled_from(["a", "b", "[ab]", "[^a]", ".", "()"]),
    lambda inner: (
        st.builds("{}{}".format, inner, inner)
        | st.builds("({}|{})".format, inner, inner)
        | st.builds("(?:{}){}".format, inner, st.sampled_from(["*", "+", "?", "{2}", "{1,2}", "{,2}", "{2,}", "{0}"]))
    ),
    max_leaves=5,
)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(PATTERNS)
def test_a_regular_expression_matches_what_python_matches(pattern):
    language = regex_language(pattern, "abc")
    assert all((text in language) == bool(re.fullmatch(pattern, text)) for text in strings("abc", 4))


@pytest.mark.parametrize("rules", [["( S ) S", "[ S ] S", ""], ["S S", "( S )", "[ S ]", "", "S"]])
def test_a_grammar_of_brackets_is_dyck2_however_ambiguous(rules):
    language, dyck, rng = language_from({"grammar": {"S": rules}}), named_language("dyck2"), Random(0)
    assert all(language.next_symbols(text) == dyck.next_symbols(text) for text in strings("()[]", 4))
    assert all(language.sample(length, rng) in dyck for length in range(0, 60, 2))
    assert language.sample(7, rng) is None


def test_a_derivation_keeps_within_its_depth_and_starts_simple():
    grammar = Grammar({"S": ["S and S", "N sleep"], "N": ["cats", "dogs"]})
    assert grammar.derive(lambda n: 0) == ["cats", "sleep"]
    assert " ".join(grammar.derive(lambda n: n - 1, max_depth=3)) == "dogs sleep and dogs sleep"
    assert len(grammar.derive(lambda n: n - 1, max_depth=100)) < 2000


@pytest.mark.parametrize(
    ("language", "message"),
    [
        ("dyk2", "did you mean 'dyck2'"),
        ("tomita8", "1 to 7"),
        ("dyck9", "types of bracket"),
        ({"regex": "(a|b)*a(a|b){20}"}, "more than 2,000 states"),
        ({"regex": "(a{100}){100}"}, "2,000 parts"),
        ({"regex": "(){99999999999}", "alphabet": "a"}, "2,000 parts"),
        ({"regex": "(" * 60 + "a" + ")" * 60}, "50 deep"),
        ({"regex": r"(a)\1"}, "at character 4"),
        ({"regex": "^a"}, "whole strings"),
        ({"regex": "a.*"}, "list them in `alphabet`"),
        ({"regex": "[z-a]"}, "bad character range"),
        ({"regex": "a{3,2}"}, "wrong order"),
        ({"regex": "ax", "alphabet": "ab"}, "matches no symbol"),
        ({"regexp": "a"}, "a language is"),
        ({"grammar": {"S": "a S"}}, "a way to stop"),
        ({"grammar": {"S": "aT", "T": "b"}}, "never reached"),
        ({"grammar": {"S": [["S"]]}}, "is text"),
        ({"grammar": {f"R{n}": f"R{n + 1} R{n + 1}" for n in range(40)}}, "over 1,000 symbols"),
    ],
)
def test_a_bad_or_huge_language_is_refused(language, message):
    with pytest.raises(WugError, match=re.escape(message)):
        language_from(language)
