"""Named extensions, imported from a package only when one is asked for."""

import importlib
import importlib.util
import pkgutil
from typing import Generic, TypeVar

from wug.core.errors import unknown

T = TypeVar("T")


class Registry(Generic[T]):
    def __init__(self, what: str, package: str) -> None:
        self._what = what
        self._package = package
        self._entries: dict[str, T] = {}

    def __setitem__(self, name: str, entry: T) -> None:
        self._entries[name] = entry

    def __getitem__(self, name: str) -> T:
        module = f"{self._package}.{name}"
        if name not in self._entries and name.isidentifier() and importlib.util.find_spec(module):
            importlib.import_module(module)
        if name not in self._entries and name not in self.all():
            raise unknown(self._what, name, self._entries)
        return self._entries[name]

    def all(self) -> dict[str, T]:
        for module in pkgutil.iter_modules(importlib.import_module(self._package).__path__):
            importlib.import_module(f"{self._package}.{module.name}")
        return dict(sorted(self._entries.items()))
