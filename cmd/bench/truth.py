"""Prints what ast and jedi say of the files named on standard input, as JSON."""
import ast
import collections
import json
import os
import random
import sys

root, sample = sys.argv[1], int(sys.argv[2])
files, definitions, functions = [], [], []
mentions = collections.defaultdict(list)  # name -> (path, line, column)


def visit(path, node, parent):
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)):
        found = {"Path": path, "Line": node.lineno, "Name": node.name, "EndLine": node.end_lineno,
                 "Method": isinstance(parent, ast.ClassDef), "Uses": [], "Unsure": []}
        definitions.append(found)
        if not isinstance(node, ast.ClassDef) and not node.name.startswith("__"):
            functions.append(found)
    elif isinstance(node, ast.Name):
        mentions[node.id].append((path, node.lineno, node.col_offset))
    elif isinstance(node, ast.Attribute):
        mentions[node.attr].append((path, node.end_lineno, node.end_col_offset - 1))
    for child in ast.iter_child_nodes(node):
        visit(path, child, node)


def resolve(jedi):
    """Fills in the uses of enough functions and methods, in a fixed random order."""
    project = jedi.Project(root, added_sys_path=[os.path.join(root, "src")])
    wanted = {True: sample, False: sample}
    random.Random(1).shuffle(functions)
    for function in functions:
        places = mentions[function["Name"]]
        if not wanted[function["Method"]] or len(places) > 150:  # jedi takes minutes on the commonest names
            continue
        for path, line, column in sorted(places):
            try:
                found = jedi.Script(path=os.path.join(root, path), project=project).goto(line, column, follow_imports=True)
            except Exception:  # jedi fails on some valid code
                found = []
            targets = {(os.path.relpath(name.module_path or "?", root), name.line) for name in found}
            if (function["Path"], function["Line"]) in targets:
                function["Uses"].append({"Path": path, "Line": line})
            elif not found or any(name.name == function["Name"] and name.type == "function" and target == function["Path"]
                                  and name.full_name == full_name(jedi, project, function) for name in found for target, _ in targets):
                function["Unsure"].append({"Path": path, "Line": line})
        wanted[function["Method"]] -= bool(function["Uses"])


def full_name(jedi, project, function):
    """Names a function as jedi does; its overloads and accessors share the name."""
    script = jedi.Script(path=os.path.join(root, function["Path"]), project=project)
    return next((name.full_name for name in script.get_names(all_scopes=True)
                 if name.line == function["Line"] and name.name == function["Name"]), None)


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
json.dump({"Files": files, "Definitions": definitions}, sys.stdout)
