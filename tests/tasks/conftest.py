import textwrap

import pytest

from wug.specs.files import load_spec


@pytest.fixture
def findings(tmp_path):
    """Run one test, written as the keys of a spec, on a model."""

    def run(model, keys, seed=0):
        path = tmp_path / "spec.yaml"
        path.write_text("tests:\n  - name: t\n" + textwrap.indent(textwrap.dedent(keys).strip(), "    "), "utf-8")
        [test] = load_spec(path)
        return test.run(model, seed)

    return run


@pytest.fixture
def outcomes(findings):
    return lambda model, keys: [judgement.outcome for judgement in findings(model, keys).judgements]
