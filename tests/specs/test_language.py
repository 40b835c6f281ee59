"""The spec language: slots, words, sampling, and errors that name the line."""

import pytest

import wug
from wug import WugError
from wug.specs.files import load_spec

WORDS = """\
words:
  noun: [{sg: baker, pl: bakers, g: m}, {sg: heiress, pl: heiresses, g: f}]
  self: {m: himself, f: herself}
  adj: {m: {sg: petit, pl: petits}, f: {sg: petite, pl: petites}}
  odd: [no, on, yes, null, 007, 1.10, "~"]
  age: {range: [15, 17]}
tests:
  - name: t
    kind: label
    label: x
"""


@pytest.fixture
def spec(write):
    return lambda *lines, start=WORDS: load_spec(write("s.yaml", start + "".join(f"    {line}\n" for line in lines)))


def texts(tests, seed=0):
    return [case.fields["text"] for test in tests for case in test.cases(seed)[0]]


@pytest.mark.parametrize(
    ("lines", "expected"),
    [
        (['text: "{noun.sg}"'], ["baker", "heiress"]),
        (['text: "{noun[n]}"', "cases: [{n: pl}]"], ["bakers", "heiresses"]),
        (['text: "{noun.sg} {noun2.sg}"'], ["baker heiress", "heiress baker"]),
        (['text: "{noun2}"', "cases: [{noun2: mine}]"], ["mine"]),
        (['text: "{self[noun.g]}"'], ["himself", "herself"]),
        (['text: "{adj[noun.g, n]}"', "cases: [{n: pl}]"], ["petits", "petites"]),
        (
            ['text: "{a:noun.sg}, {Noun.sg}, {A:noun.sg}"'],
            ["a baker, Baker, A baker", "an heiress, Heiress, An heiress"],
        ),
        (['text: "{odd}"'], ["no", "on", "yes", "null", "007", "1.10", "~"]),
        (['text: "{age} {age2}"', "where: age > age2"], ["16 15", "17 15", "17 16"]),
        (["cases: [{text: a, n: 9}, {text: b, n: 10}]", "where: n > 9"], ["b"]),
        (["text: la école", 'rewrite: {"la é": "l\'é", "l\'": "L\'"}'], ["L'école"]),
        (['text: "{{{x}}}"', 'cases: [{x: "{noun.sg}"}]'], ["{{noun.sg}}"]),
        (["variants: [{text: a}, {text: b}]"], ["a", "b"]),
        (["cases: [one, two]"], ["one", "two"]),
    ],
)
def test_slots(spec, lines, expected):
    assert texts(spec(*lines)) == expected


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("text: The {nuon.sg}", "unknown slot 'nuon'; did you mean 'noun'"),
        ("text: The {noun.sgg}", "unknown field 'sgg'; did you mean 'sg'"),
        ("text: The {noun.sg.__class__}", "has no field '__class__'"),
        ("text: The {noun}", "several forms"),
        ("text: {noun.sg} sings", "must be quoted"),
        ("text: {noun.sg}", "must be quoted"),
        ("text: The {noun", "unmatched {"),
        ("text: so good #blessed", "drops the rest of this line"),
        ("cases: [{text: Well, no}]", "comma must be quoted"),
        ("passrate: 1", "unknown key 'passrate'; did you mean 'pass_rate'"),
        ("pass_rate: 90", "less than or equal to 1"),
        ("label: y", "already given on line 10"),
        ("words: {x: []}", "'x' is empty"),
        ("words: {x: {range: [1, 999999999]}}", "100,000"),
        ("text: !!python/object/apply:os.getcwd []", "takes no tags"),
        ("where: __import__('os')", "unknown function"),
        ("text: " + "[" * 99 + "]" * 99, "nest at most"),
    ],
)
def test_errors_name_the_line(spec, line, message):
    with pytest.raises(WugError, match=message) as error:
        texts(spec(line))
    assert (error.value.location.path.name, error.value.location.line) == ("s.yaml", 11)


def test_an_alias_bomb_is_refused(write):
    levels = [f"a{n}: &a{n} [{', '.join([f'*a{n - 1}'] * 9)}]" for n in range(1, 12)]
    with pytest.raises(WugError, match="aliases written out"):
        load_spec(write("s.yaml", "\n".join(["a0: &a0 x", *levels])))


def test_duplicate_tests_are_refused(spec):
    with pytest.raises(WugError, match="already defined"):
        spec("text: a", start=WORDS + "    text: b\n  - name: t\n    kind: label\n    label: x\n")


def test_split_by_makes_one_test_for_each_value(spec):
    by_field = spec("cases: [{text: a, k: x}, {text: b, k: y}, {text: c, k: x}]", "split_by: k")
    assert {test.id: texts([test]) for test in by_field} == {"s/t[x]": ["a", "c"], "s/t[y]": ["b"]}
    by_word = spec('text: "{noun.sg} {noun2.sg}"', "split_by: noun")
    assert {test.split: texts([test]) for test in by_word} == {"baker": ["baker heiress"], "heiress": ["heiress baker"]}


def test_word_lists_are_shared_between_files(write):
    write("words/people.yaml", "words: {who: [Ann]}")
    path = write("s.yaml", 'include: words/people.yaml\ntests: [{name: t, kind: label, label: x, text: "{who}"}]')
    assert texts(load_spec(path)) == ["Ann"]
    assert load_spec(path.parent / "words/people.yaml") == []


def product(spec, size, *more):
    return spec(f"words: {{w: {{range: [1, {size}]}}}}", 'text: "{w} {w2} {w3} {w4}"', *more)


def test_a_large_product_is_sampled_and_says_so(spec):
    [test] = product(spec, 10_000)
    cases, notes = test.cases()
    assert len({case.fields["text"] for case in cases}) == 1000
    assert "sampled 1,000 of" in notes[0].text
    assert texts([test]) == texts(product(spec, 10_000)) != texts([test], seed=1)


def test_adding_a_word_keeps_most_of_the_draw(spec):
    before, after = (set(texts(product(spec, size, "sample: 500"))) for size in (40, 41))
    assert 0.85 < len(before & after) / 500 < 1


def test_a_sample_is_even_over_words_and_rows(spec):
    drawn = texts(
        spec("words: {w: {range: [0, 9]}, v: {range: [1, 9999]}}", 'text: "{r}{w} {v}"', "cases: [{r: a}, {r: b}]")
    )
    assert sum(text[0] == "a" for text in drawn) == 500
    assert all(65 < sum(text[1] == digit for text in drawn) < 135 for digit in "0123456789")


def test_a_sample_near_the_whole_finds_every_case(spec):
    assert len(set(texts(product(spec, 5, "sample: 600")))) == 5 * 4 * 3 * 2


def test_impossible_products_are_refused(spec):
    with pytest.raises(WugError, match="at most 5,000,000 cases"):
        texts(product(spec, 1000, "sample: all"))
    with pytest.raises(WugError, match="too strict"):
        texts(product(spec, 100, "where: w < 0"))


def test_keys_about_cases_are_refused_where_they_would_do_nothing(write):
    wug.kind(name="whole")(lambda model, cases: [])
    assert len(load_spec(write("s.yaml", "sample: 5\ntests:\n- name: t\n  kind: whole"))) == 1
    with pytest.raises(WugError, match=r"s\.yaml:4: this test makes its own cases, so `sample`"):
        load_spec(write("s.yaml", "tests:\n- name: t\n  kind: whole\n  sample: 5"))
    with pytest.raises(WugError, match=r"s\.yaml:2: this test makes its own cases, so `sample`"):
        load_spec(write("s.yaml", "tests:\n- {name: t, kind: whole, sample: 5}"))
