"""One plan across tests: a small test takes the next ones' requests along, so that batches are full.

It is only ever a head start. Answers are found again by the request, so a wrong guess costs time and nothing else.
"""

import pytest

from wug.core.cases import Case, Note
from wug.models.model import Model
from wug.models.rehearsal import Rehearsal
from wug.plugin.fixtures import CHOICE, choice_of
from wug.plugin.items import PART, is_declared, test_of
from wug.plugin.options import options_of

SMALL_TEST = 256
CASES_AT_ONCE = 2048
PLAIN_FIXTURES = {"model", "request", "pytestconfig", CHOICE, PART}

Drawn = tuple[list[Case], list[Note]]
DRAWN = pytest.StashKey[Drawn | BaseException]()
POSITIONS = pytest.StashKey[dict[pytest.Item, int]]()
PLANNED_UNTIL = pytest.StashKey[int]()


def cases_of(item: pytest.Item, model: Model) -> Drawn:
    drawn = _draw(item)
    del item.stash[DRAWN]
    if isinstance(drawn, BaseException):
        raise drawn
    # A worker does not know which tests it will get, and -x may never reach them.
    order_is_known = not (hasattr(item.config, "workerinput") or item.config.option.maxfail)
    if len(drawn[0]) < SMALL_TEST and order_is_known and not options_of(item.config).quick and model.is_fixed:
        _plan(item, drawn[0], model)
    return drawn


def _plan(first: pytest.Item, cases: list[Case], model: Model) -> None:
    session, seed = first.session, options_of(first.config).seed
    if POSITIONS not in session.stash:
        session.stash[POSITIONS] = {item: index for index, item in enumerate(session.items)}
    start = session.stash[POSITIONS].get(first, len(session.items))
    # A new plan drops the answers of the last one, so it waits until all the tests of that one have run.
    if start < session.stash.get(PLANNED_UNTIL, 0):
        return
    rehearsal, planned = Rehearsal(model), 0
    for position, item in enumerate(session.items[start:], start):
        if choice_of(item) != choice_of(first) or planned > CASES_AT_ONCE:
            break
        session.stash[PLANNED_UNTIL] = position + 1
        test = test_of(item)
        if not (test and test.kind.casewise and test.suits(model) and (item is first or _is_safe_to_draw(item))):
            continue
        drawn = (cases, []) if item is first else _draw(item)
        if not isinstance(drawn, BaseException):
            planned += len(drawn[0])
            if len(drawn[0]) < SMALL_TEST:
                rehearsal.overhear(test.kind.run, drawn[0], test.options, seed)
    rehearsal.ask_all()


def _is_safe_to_draw(item: pytest.Item) -> bool:
    """Cases that no fixture can bear on are the same whenever they are drawn."""
    skippable = item.get_closest_marker("skip") or item.get_closest_marker("skipif")
    has_fixtures = set(getattr(item, "fixturenames", ())) - PLAIN_FIXTURES
    takes_arguments = getattr(getattr(item, "function", None), "wug_takes_arguments", False)
    return is_declared(item) and not (skippable or has_fixtures or takes_arguments)


def _draw(item: pytest.Item) -> Drawn | BaseException:
    """A user's function is called once, and what it raises is kept for its own test."""
    if DRAWN not in item.stash:
        test = test_of(item)
        assert test
        try:
            item.stash[DRAWN] = test.cases(options_of(item.config).seed)
        except (Exception, pytest.skip.Exception, pytest.fail.Exception) as error:
            item.stash[DRAWN] = error
    return item.stash[DRAWN]
