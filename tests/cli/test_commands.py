import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from typer.testing import CliRunner

from wug import WugError
from wug.cli import build


def wug(*arguments):
    return CliRunner().invoke(build(), list(map(str, arguments)), catch_exceptions=False).output


def test_show_prints_cases_without_a_model(write):
    spec = write("s.yaml", 'tests: [{name: t, kind: pairs, words: {n: [1, 2, 3, 4]}, good: "a {n}", bad: "\\e[0m"}]')
    assert wug("show", spec, "--limit=2").splitlines()[1:3] == [rf"  good: a {n}  |  bad: \x1b[0m" for n in (1, 3)]
    assert json.loads(wug("show", spec, "--json").splitlines()[3]) == {"test": "s/t", "good": "a 4", "bad": ["\x1b[0m"]}


def test_init_overwrites_nothing(write, tmp_path):
    own = [write("conftest.py", "# mine"), write("specs/counting.yaml", "# mine")]
    assert 'pytest_plugins = ["wug.plugin"]' in wug("init", tmp_path)
    assert [path.read_text() for path in own] == ["# mine"] * 2
    assert (tmp_path / "modeltests/test_agreement.py").exists()
    wug("init", tmp_path / "new")
    assert "wug.plugin" in (tmp_path / "new/conftest.py").read_text()


def test_list_shows_what_there_is():
    listing = wug("list")
    assert all(f"\n  {name} " in listing for name in ("Counting", "pairs", "shuffle"))


@pytest.fixture
def results(write):
    def results(name, rate, test="c/a|<b>$x^$ @all", **more):
        record = {"id": test, "capability": "c", "model": "m", "outcome": "passed", "rate": rate, "interval": [0.25, 1]}
        return write(name, json.dumps({"format": 1, "tests": [record | more]}))

    return results


def test_compare_as_text_markdown_and_plot(results, tmp_path):
    files = results("a.json", 0.5), results("b.json", 0.75, digest="other")
    header, row, _, _, remark = wug("compare", *files, "--plot", tmp_path / "plot.svg").splitlines()
    assert header.index("a.json") < header.index("b.json")
    assert row.split()[2:] == ["50%", "(25-100)", "75%", "(25-100)"]
    assert "the cases differ" in remark
    assert ElementTree.parse(tmp_path / "plot.svg").getroot().tag.endswith("svg")
    assert (
        wug("compare", *files, "--markdown").splitlines()[2].startswith("| c/a\\|\\<b\\>\\$x\\^\\$ \\@\u2060all | 50%")
    )


def test_compare_names_a_file_that_is_not_results(write):
    with pytest.raises(WugError, match=r"x\.json: this is damaged"):
        wug("compare", write("x.json", "[1]"))


def test_printed_cases_are_utf8_in_any_locale(write):
    spec = write("s.yaml", "tests: [{name: t, kind: pairs, good: élève, bad: élèves}]".encode())
    command = [sys.executable, "-c", "import wug.cli; wug.cli.main()", "export", spec]
    done = subprocess.run(command, env=os.environ | {"PYTHONIOENCODING": "ascii"}, capture_output=True, check=True)
    assert '"good": "élève"' in done.stdout.decode()
