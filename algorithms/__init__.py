"""The mathematics of Eigenlens: arrays in, frozen results out."""

import importlib
import pkgutil
from typing import Any

from .notices import InputError, Notice

__all__ = ["InputError", "Notice"]


def __getattr__(name: str) -> Any:
    """Find a name in whichever module defines it, until the public list is settled."""
    modules = [module.name for module in pkgutil.iter_modules(__path__)]
    if name not in modules and not name.startswith("_"):
        for module in modules:
            if hasattr(found := importlib.import_module(f".{module}", __name__), name):
                return getattr(found, name)
    raise AttributeError(name)
