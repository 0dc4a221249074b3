"""Finding the figures and tables."""

from importlib import import_module
from pkgutil import iter_modules

from repass.report import items
from repass.report.item import Item
from repass.settings.model import Settings


def items_for(settings: Settings) -> list[Item]:
    """The items that a run with these settings can make, in the report's order."""
    modules = [module.name for module in iter_modules(items.__path__, f"{items.__name__}.")]
    every = [item._replace(module=name) for name in modules for item in import_module(name).ITEMS]
    return sorted((item for item in every if item.when(settings)), key=lambda item: item.place)
