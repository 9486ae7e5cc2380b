import pkgutil
from importlib import import_module


def every_row():
    return [
        row
        for module in pkgutil.iter_modules(__path__)
        for row in import_module(f"{__name__}.{module.name}").ROWS
    ]
