from random import Random

import pytest

from wug.core.errors import WugError
from wug.language.treebank import read_treebank

FRENCH = """\
# sent_id = market
1 Il il PRON _ Number=Sing 2 nsubj _ _
2 vient venir VERB _ Number=Sing|Person=3 0 root _ _
2.1 vient venir VERB _ _ _ _ 0:root _
3-4 du _ _ _ _ _ _ _ _
3 de de ADP _ _ 5 case _ _
4 le le DET _ _ 5 det _ _
5 port port NOUN _ _ 2 obl:arg _ SpaceAfter=No
6 . . PUNCT _ _ 2 punct _ _

1-2 Don't _ _ _ _ _ _ _ _
1 Do do AUX _ _ 3 aux _ _
2 n't not PART _ _ 3 advmod _ _
3 go go VERB _ _ 0 root _ _
""".replace(" ", "\t").replace("#\tsent_id\t=\t", "# sent_id = ")


@pytest.fixture
def read(tmp_path):
    def read(text):
        (tmp_path / "trees.conllu").write_text(text, newline="")
        return read_treebank(tmp_path)

    return read


def test_multiword_tokens_give_the_text_and_their_parts_give_the_tree(read):
    fused, separable = read(FRENCH)
    assert (fused.id, fused.text) == ("market", "Il vient du port.")
    assert [word.form for word in fused.words] == ["Il", "vient", "de", "le", "port", "."]
    assert [fused.text[slice(*word.span)] for word in fused.words] == ["Il", "vient", "du", "du", "port", "."]
    assert [word.head for word in fused.words] == [1, None, 4, 4, 1, 1]
    assert [word.form for word in fused.subtree(fused.words[4])] == ["de", "le", "port"]
    assert fused.words[4].relation == "obl"
    assert not fused.is_written_out(fused.words[2])
    assert [separable.text[slice(*word.span)] for word in separable.words] == ["Do", "n't", "go"]


def test_other_forms_move_the_spans(read):
    changed = read(FRENCH)[0].with_forms({0: "Elle", 4: "marché"})
    assert changed.text == "Elle vient du marché."
    assert [changed.text[slice(*word.span)] for word in changed.words] == ["Elle", "vient", "du", "du", "marché", "."]


def test_a_bom_crlf_and_spare_blank_lines_change_nothing(read):
    assert read("\ufeff" + FRENCH.replace("\n", "\r\n") + " \r\n\r\n") == read(FRENCH)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("Il\til", "Il il", ":2: a CoNLL-U line has 10 filled columns"),
        ("Sing\t2\tnsubj", "Sing\t9\tnsubj", ":2: HEAD must be a number from 0 to 6"),
        ("Sing\t2\tnsubj", "Sing\tx\tnsubj", ":2: 'x' is not a valid HEAD"),
        ("3\t0\troot", "3\t1\troot", ":2: the heads above this word form a cycle"),
        ("3-4", "3-9", ":5: this range does not cover"),
        ("_\n\n", "_\n", ":11: expected word 7 here"),
    ],
)
def test_faults_are_located(read, old, new, message):
    with pytest.raises(WugError, match=f"trees.conllu{message}"):
        read(FRENCH.replace(old, new))


def test_any_damage_gives_trees_or_a_located_error(read):
    rng = Random(0)
    for _ in range(400):
        characters = list(FRENCH)
        for _ in range(rng.randint(1, 3)):
            characters[rng.randrange(len(characters))] = rng.choice(["", *"\t\n_-.0129#=|²"])
        located = True
        try:
            for sentence in read("".join(characters)):
                assert all(word.span[1] <= len(sentence.text) for word in sentence.words)
        except WugError as error:
            located = error.location is not None
        assert located


@pytest.mark.reference
@pytest.mark.parametrize("folder", ["ud-english-ewt", "ud-basque-bdt"])
def test_the_rebuilt_text_is_the_published_text(reference_data, folder):
    path = next((reference_data / folder).glob("*dev.conllu"))
    published = [line.removeprefix("# text = ") for line in path.read_text().split("\n") if line.startswith("# text =")]
    assert [sentence.text.split() for sentence in read_treebank(path)] == [text.split() for text in published]
