from typer.testing import CliRunner

from wug.cli import build


def wug(*arguments, stdin=None):
    return CliRunner().invoke(build(), list(map(str, arguments)), input=stdin)


def test_perturb_shows_variants_and_says_when_there_is_none():
    result = wug("perturb", "[british, {append: no}]", stdin="a color\nplain\n")
    assert result.output == "a color\n  a colour no\nplain\n  (does not apply)\n"


def test_perturb_lists_what_there_is():
    assert "swap_letters       Exchange two neighbouring letters." in wug("perturb").output


def test_suggest_prints_a_word_list(tiny_masked, tiny_causal):
    assert wug("suggest", "the {mask} is", "--model", tiny_masked, "--slot=noun", "--count=3").output.count(",") == 2
    assert "exactly once" in str(wug("suggest", "no gap", "--model", tiny_masked).exception)
    assert "need a masked model" in str(wug("suggest", "a {mask}", "--model", tiny_causal).exception)
