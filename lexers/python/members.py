"""Prints members.txt, for the Python that runs it. The PACKAGES must be installed.

Each top-level module has a line: its name, the modules whose values it may hand on,
and the attributes of it and of its values. Colons part the three.
"""

import ast
import collections
import importlib
import importlib.util
import pathlib
import sys
import sysconfig

# Those that are often imported beside the standard library, by a project or by its tests.
PACKAGES = """_pytest attr attrs chardet click colorama dateutil freezegun hypothesis idna jinja2 markupsafe more_itertools packaging
    parameterized platformdirs pygments pyparsing pytest_mock pytz requests six sortedcontainers toml urllib3 wcwidth yaml""".split()

members = collections.defaultdict(set)
imports = collections.defaultdict(set)


def is_public(name):
    return not name.startswith("_")


def statements(body):
    """Yields those of a body, and of the blocks in it that are no definitions."""
    for node in body:
        yield node
        if isinstance(node, (ast.If, ast.Try, ast.With)) and "__main__" not in ast.dump(getattr(node, "test", ast.Pass())):
            for part in [node, *getattr(node, "handlers", [])]:
                yield from statements(part.body + getattr(part, "orelse", []))


def declared(body):
    for node in statements(body):
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
            yield node.name
        elif isinstance(node, (ast.Assign, ast.AnnAssign)):
            yield from (part.id for part in ast.walk(node) if isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store))


def read(module, file, is_offered):
    tree = ast.parse(file.read_bytes())
    if is_offered:  # a module can be handed around
        members[module].update(name for name in declared(tree.body) if is_public(name) and not name.isupper())
    for node in statements(tree.body):
        if isinstance(node, ast.Import):
            imports[module].update(alias.name.split(".")[0] for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            imports[module].add(node.module.split(".")[0])
    for node in ast.walk(tree):
        if isinstance(node, ast.ClassDef):
            members[module].update(declared(node.body))
        elif isinstance(node, ast.Attribute) and isinstance(node.ctx, ast.Store):
            members[module].add(node.attr)
        elif isinstance(node, ast.Call) and "namedtuple" in ast.dump(node.func):
            strings = (part.value for part in ast.walk(node) if isinstance(part, ast.Constant) and isinstance(part.value, str))
            members[module].update(" ".join(strings).replace(",", " ").split())


library = pathlib.Path(sysconfig.get_path("stdlib"))
for file in library.rglob("*.py"):
    parts = file.relative_to(library).with_suffix("").parts
    if parts[0] in sys.stdlib_module_names and parts[0] not in {"idlelib", "turtledemo", "pydoc_data"}:
        read(parts[0], file, all(is_public(part) or part == "__init__" for part in parts))
for package in PACKAGES:
    first = pathlib.Path(importlib.util.find_spec(package).origin)
    for file in first.parent.rglob("*.py") if first.stem == "__init__" else [first]:
        if "lexers" not in file.parts:  # those of Pygments have thousands of tables
            read(package.lstrip("_"), file, file == first)
imports["six"] |= {"urllib", "http", "io", "configparser", "queue"}
imports["pytest"] = {"logging", "pathlib", "re", "warnings"}
members["builtins"].update(name for name in vars(collections.namedtuple("_", "")))
imports["builtins"] = {"_io", "_collections_abc", "types"}

compiled = {file.name.split(".")[0] for file in library.rglob("lib-dynload/*")} | set(sys.builtin_module_names)
for module in compiled & sys.stdlib_module_names:
    try:
        values = vars(importlib.import_module(module))
    except ImportError:
        continue
    owner = "os" if module == "posix" else module
    members[owner].update(name for name in values if module != "builtins" and not name.isupper())
    for value in values.values():
        if isinstance(value, type):
            members[owner].update(vars(value))
types = [object]
for kind in types:  # also those that no module offers
    root = str(getattr(kind, "__module__", "")).split(".")[0]
    if root in sys.stdlib_module_names:
        members[root].update(name for name in vars(kind) if isinstance(name, str))
    types.extend(heir for heir in type.__subclasses__(kind) if heir not in types)

for module in sorted(members):
    names = sorted(name for name in members[module] if name.isidentifier() and "__" not in name)
    # What it imports, with the private modules that those are made of.
    near = imports[module] | {inner for outer in imports[module] for inner in imports[outer] if not is_public(inner)}
    print(f"{module}:{' '.join(sorted(near & members.keys() - {module}))}:{' '.join(names)}")
