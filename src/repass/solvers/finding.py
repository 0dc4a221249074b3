"""Finding a solver: in a file of this package that names a SOLVER, or in the user's own code."""

import functools
import importlib
import importlib.util
import pkgutil
import sys
from pathlib import Path
from types import ModuleType

from repass.errors import InputError
from repass.solvers.solver import Solver


def built_in() -> dict[str, str]:
    """The reference to each of the package's solvers, by name."""
    names = [module.name for module in pkgutil.iter_modules([str(Path(__file__).parent)])]
    modules = {name: importlib.import_module(f"repass.solvers.{name}") for name in names}
    return {name: f"{m.__name__}:SOLVER" for name, m in modules.items() if hasattr(m, "SOLVER")}


def load_solver(reference: str) -> type[Solver]:
    """The class that "file.py:Class" or "package.module:Class" refers to."""
    name = reference.rpartition(":")[2]
    solver = getattr(home_of(reference), name, None)
    if not (isinstance(solver, type) and issubclass(solver, Solver)):
        raise InputError(f"{reference}: there is no subclass of Solver called {name} there.")
    if lacking := sorted(solver.__abstractmethods__):
        raise InputError(f"{reference}: the class does not define {', '.join(lacking)}.")
    return solver


def home_of(reference: str) -> ModuleType:
    home = reference.rpartition(":")[0]
    # Python would trust old bytecode after an edit that keeps the file's size and date.
    before, sys.dont_write_bytecode = sys.dont_write_bytecode, True
    try:
        if home.endswith(".py"):
            return _run(Path(home).expanduser().absolute())
        return importlib.import_module(home)
    except Exception as error:  # the user's code may raise anything
        raise InputError(f"{home} cannot be loaded: {type(error).__name__}: {error}") from error
    finally:
        sys.dont_write_bytecode = before


@functools.cache
def _run(file: Path) -> ModuleType:
    """Under a name of its own, so that the file may be called anything."""
    sys.path.append(str(file.parent))  # for the helpers beside it
    spec = importlib.util.spec_from_file_location(f"repass_extra_{len(sys.modules)}", file)
    assert spec and spec.loader
    module = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module
