"""Prints methods.txt, for the Python that runs it. pytest must be installed."""

import importlib
import pathlib
import re
import sys
import sysconfig

import _pytest

names = set()
library = pathlib.Path(sysconfig.get_path("stdlib"))
unused = {"site-packages", "test", "idlelib", "turtledemo"}
files = [file for file in library.rglob("*.py") if not unused & set(file.relative_to(library).parts)]
for file in files + list(pathlib.Path(_pytest.__file__).parent.rglob("*.py")):
    # A function counts too, since a module can be handed around, and so does an alias.
    for match in re.finditer(r"^\s*(?:(?:async )?def (\w+)|(?:self\.)?(\w+) = [\w.]+$)", file.read_text(errors="replace"), re.M):
        names.add(match[1] or match[2])

compiled = {file.name.split(".")[0] for file in library.rglob("lib-dynload/*")} | set(sys.builtin_module_names)
for module in compiled:
    if "test" not in module and not module.startswith("xx"):
        try:
            names.update(name for name, value in vars(importlib.import_module(module)).items() if callable(value))
        except ImportError:
            pass
types = [object]
for kind in types:
    names.update(name for name in vars(kind) if isinstance(name, str))
    types.extend(heir for heir in type.__subclasses__(kind) if heir not in types)

print("\n".join(sorted(name for name in names if re.fullmatch(r"[a-z][a-z0-9]*(_[a-zA-Z0-9]|[A-Z])\w*", name, re.A))))
