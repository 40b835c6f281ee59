import gc

import pytest

from wug.core import collector


@pytest.mark.parametrize("allowed", [True, False])
def test_objects_are_frozen_only_where_that_is_allowed(monkeypatch, allowed):
    monkeypatch.setattr(collector, "may_freeze", allowed)
    with collector.lasting():
        made = [[]]
    assert any(each is made for each in gc.get_objects()) != allowed
    assert gc.isenabled()


def test_the_collector_is_back_on_after_a_failed_import(monkeypatch):
    monkeypatch.setattr(collector, "may_freeze", True)
    with pytest.raises(ImportError), collector.lasting():
        raise ImportError
    assert gc.isenabled()
