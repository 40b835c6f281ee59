import pytest

from scripts.fuzz import PARSERS, faults


@pytest.mark.filterwarnings("ignore:invalid .*escape sequence:DeprecationWarning")  # From pickletools, on garbage.
@pytest.mark.parametrize("parser", PARSERS)
def test_mutated_input_gives_a_result_or_a_located_error(parser):
    assert faults(parser, 300) == {}
