"""Sparing the garbage collector the objects that importing torch and transformers makes.

It would walk them all several times while they load, and again as the process ends: over a second in all.
"""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

may_freeze = False
"""Freezing also covers what the process already holds, so only a test run allows it, and no notebook."""


@contextmanager
def lasting() -> Iterator[None]:
    """What is made inside this block lives as long as the process."""
    if not (may_freeze and gc.isenabled()):
        yield
        return
    gc.disable()
    try:
        yield
        gc.freeze()
    finally:
        gc.enable()
