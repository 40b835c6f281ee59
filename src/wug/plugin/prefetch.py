"""One plan across tests: a small test takes the next ones' requests along, so that batches are full.

It is only ever a head start. Answers are found again by the request, so a wrong guess costs time and nothing else.
"""

import itertools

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


def cases_of(item: pytest.Item, model: Model) -> Drawn:
    options, is_planned = options_of(item.config), DRAWN in item.stash
    drawn = _draw(item)
    del item.stash[DRAWN]
    if isinstance(drawn, BaseException):
        raise drawn
    # A worker does not know which tests it will get, and -x may never reach them.
    order_is_known = not (hasattr(item.config, "workerinput") or item.config.option.maxfail)
    if not is_planned and len(drawn[0]) < SMALL_TEST and order_is_known and not options.quick and model.is_fixed:
        _plan(item, drawn[0], model)
    return drawn


def _plan(first: pytest.Item, cases: list[Case], model: Model) -> None:
    session, seed = first.session, options_of(first.config).seed
    if POSITIONS not in session.stash:
        session.stash[POSITIONS] = {item: index for index, item in enumerate(session.items)}
    rehearsal, planned = Rehearsal(model), 0
    for item in itertools.islice(session.items, session.stash[POSITIONS].get(first, len(session.items)), None):
        if choice_of(item) != choice_of(first) or planned > CASES_AT_ONCE:
            break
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
