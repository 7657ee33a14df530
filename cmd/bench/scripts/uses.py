"""Prints, as a truth (see truth.go), what ast and jedi say of the files named on standard input."""
import ast
import collections
import json
import os
import random
import sys

root, sample = sys.argv[1], int(sys.argv[2])
files, definitions, functions = [], [], []
unsure = collections.defaultdict(list)  # name -> places
mentions = collections.defaultdict(list)  # name -> (path, line, column)


def visit(path, node, scope):
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
        found = {"Path": path, "Line": node.lineno, "Name": node.name, "EndLine": node.end_lineno,
                 "Key": f"{id(scope)} {path} {node.name}", "Group": "methods" if isinstance(scope, ast.ClassDef) else "functions", "Uses": []}
        definitions.append(found)
        if not isinstance(node, ast.ClassDef) and not node.name.startswith("__"):
            functions.append(found)
        scope = node
    elif isinstance(node, ast.Name):
        mentions[node.id].append((path, node.lineno, node.col_offset))
    elif isinstance(node, ast.Attribute):
        mentions[node.attr].append((path, node.end_lineno, node.end_col_offset - 1))
    for child in ast.iter_child_nodes(node):
        visit(path, child, scope)


def resolve(jedi):
    """Fills in the uses of enough functions and methods, in a fixed random order."""
    # The tree comes first, in case a release of it is installed too.
    project = jedi.Project(root, sys_path=[os.path.join(root, "src"), root] + sys.path)
    wanted = {"functions": sample, "methods": sample}
    random.Random(1).shuffle(functions)
    for function in functions:
        places = mentions[function["Name"]]
        if not wanted[function["Group"]] or len(places) > 150:  # jedi takes minutes on the commonest names
            continue
        # Overloads and accessors are one function to us.
        twins = {(other["Path"], other["Line"]) for other in functions if other["Key"] == function["Key"]}
        for path, line, column in sorted(places):
            targets = goto(jedi.Script(path=os.path.join(root, path), project=project), line, column)
            if targets is None:
                unsure[function["Name"]].append({"Path": path, "Line": line})
            elif targets & twins:
                function["Uses"].append({"Path": path, "Line": line})
        wanted[function["Group"]] -= bool(function["Uses"])


def goto(script, line, column):
    """Returns the functions that a name means, or None if jedi cannot tell."""
    try:
        found = script.goto(line, column, follow_imports=True)
    except Exception:  # jedi fails on some valid code
        return None
    if not found:
        return None
    return {(os.path.relpath(name.module_path, root), name.line)
            for name in found if name.module_path and name.type in ("function", "property")}


for path in sys.stdin.read().split("\0"):
    try:
        with open(os.path.join(root, path), "rb") as source:
            tree = ast.parse(source.read())
    except (SyntaxError, ValueError):
        continue
    files.append(path)
    visit(path, tree, None)
try:
    import jedi
except ImportError:
    print("jedi is not installed, so Python references are not checked", file=sys.stderr)
else:
    resolve(jedi)
json.dump({"Files": files, "Definitions": definitions, "Unsure": unsure}, sys.stdout)
