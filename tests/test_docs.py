"""The manual's examples are real, and its links lead somewhere."""

import re
import shlex
import textwrap
from pathlib import Path

import pytest
from typer.testing import CliRunner

from wug import WugError
from wug.cli import build
from wug.specs.files import load_spec

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page, language):
    found = re.findall(rf"^ *```({language})\n(.*?)^ *```", page.read_text(), re.DOTALL | re.MULTILINE)
    return [(name, textwrap.dedent(block)) for name, block in found]


SPECS = [
    pytest.param(block if "tests:" in block else f"tests:\n{block}", id=f"{page.stem}-{index}")
    for page in PAGES
    for index, (_, block) in enumerate(blocks(page, "yaml"))
    if "tests:" in block or block.startswith("- name:")
]


@pytest.mark.parametrize("spec", SPECS)
def test_specs_compile(spec, write):
    try:
        assert load_spec(write("spec.yaml", spec))
    except WugError as error:
        if "no file" not in error.message:
            raise


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`]*`", "", page.read_text())):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]


@pytest.mark.slow
def test_the_tutorial(run_wug, pytester):
    for language, block in blocks(ROOT / "docs/tutorial.md", r"\w+"):
        if language != "console":
            name, _, content = block.partition("\n")
            Path(name.removeprefix("# ")).write_text(content)
            continue
        for line in block.splitlines():
            program, *arguments = shlex.split(line.removeprefix("$ "), comments=True)
            code = CliRunner().invoke(build(), arguments).exit_code if program == "wug" else run_wug(*arguments).ret
            assert code == line.endswith("# exits 1"), line
    assert (pytester.path / "rates.png").stat().st_size


@pytest.mark.slow
def test_the_python_page(run_wug, pytester):
    pytester.makepyfile(test_page="\n".join(block for _, block in blocks(ROOT / "docs/api.md", "python")))
    run_wug("--model=distilbert/distilgpt2").result.assert_outcomes(passed=4)
