// Reads [{Format, Path}] and prints, for each file, the entries that an independent
// parser finds as "NAME LINE END", or null if it takes the file for invalid.
import fs from "node:fs";
import * as commonmark from "commonmark";
import jsonc from "jsonc-parser";
import { SaxesParser } from "saxes";
import { parseTOML } from "toml-eslint-parser";
import YAML from "yaml";

const nameOf = (key) => (/[\r\n\t]/.test(key) ? key.split(/\s+/).filter(Boolean).join(" ") : key) || '""';

function json(text, add) {
  const errors = [];
  const root = jsonc.parseTree(text, errors, { allowTrailingComma: true });
  if (errors.length) throw errors[0];
  const walk = (node, path) =>
    node?.children?.forEach((child, i) => {
      const [name, value] = node.type == "object" ? [nameOf(child.children[0].value), child.children[1]] : [i, child];
      add([...path, name], child.offset, child.offset + child.length);
      walk(value, [...path, name]);
    });
  walk(root, []);
}

function yaml(text, add) {
  if (/^\s*\{[{%]|[:-] +\{\{/m.test(text)) throw "a template";
  // The concrete tree has the dashes and the question marks, which nodes lack.
  const tokens = (part) => (Array.isArray(part) ? part.flatMap(tokens) : !part ? [] : part.items ? [part.start, part.items, part.end].flatMap(tokens)
    : part.type ? [part] : [part.start, part.key, part.sep, part.value].flatMap(tokens));
  const spanOf = (item) => {
    const real = tokens(item).filter((t) => !["space", "newline", "comment", "comma"].includes(t.type));
    const last = real.at(-1);
    if (!last) return null;
    const header = last.type == "block-scalar" ? last.props.map((p) => p.source).join("") : "";
    return [real[0].offset, last.offset + (header + last.source).trimEnd().length];
  };
  const keyOf = (key) => (YAML.isAlias(key) ? "*" + key.source : YAML.isCollection(key) ? "?" : nameOf(key?.source ?? ""));
  const walk = (node, path, items = node?.srcToken?.items) => {
    if (!YAML.isCollection(node)) return;
    const spelt = items.filter(spanOf);
    node.items.forEach((child, i) => {
      const name = YAML.isMap(node) ? keyOf(child.key) : i;
      add([...path, name], ...spanOf(spelt[i]));
      const value = YAML.isMap(node) ? child.value : child;
      walk(value, [...path, name], value?.srcToken?.items ?? [spelt[i]]);
    });
  };
  for (const document of YAML.parseAllDocuments(text, { keepSourceTokens: true, uniqueKeys: false, schema: "failsafe" })) {
    if (document.errors.length) throw document.errors[0];
    walk(document.contents, []);
  }
}

// A table's end is left out, since here it does not hold the tables below it.
function toml(text, add) {
  const walk = (node, path) => {
    node.elements?.forEach((item, i) => (add([...path, i], ...item.range), walk(item, [...path, i])));
    for (const child of node.body ?? []) {
      if (child.type == "TOMLTable") {
        const table = child.resolvedKey.map((part) => nameOf(String(part)));
        add(table, child.range[0]), walk(child, table);
      } else {
        const key = [...path, ...child.key.keys.map((part) => nameOf(part.name ?? part.value))];
        add(key, ...child.range), walk(child.value, key);
      }
    }
  };
  walk(parseTOML(text, { tomlVersion: "1.1" }).body[0], []);
}

function xml(text, add) {
  const parser = new SaxesParser(), open = [];
  parser.on("error", (error) => { if (!/undefined entity/.test(error.message)) throw error; });
  parser.on("opentagstart", (tag) => open.push({ name: tag.name, start: text.lastIndexOf("<" + tag.name, parser.position - 2) }));
  parser.on("closetag", () => add(open.map((element) => element.name), open.pop().start, parser.position));
  parser.write(text).close();
}

// A section is named by its depth, since a title is shown as it is written.
function markdown(text, add, starts) {
  const matter = /^(---|\+\+\+)[ \t]*\r?\n(?:(?!\1)[^\n]*\n)*?[^\n]*[:=][^]*?^\1[ \t]*$/my.exec(text)?.[0] ?? "";
  const root = new commonmark.Parser().parse(matter.replace(/[^\n]/g, "") + text.slice(matter.length));
  const open = [];
  const closeFrom = (level, end) => {
    while (open.at(-1)?.level >= level) add([open.length], open.pop().start, text.slice(0, end).replace(/[ \t\r\n]+$/, "").length);
  };
  for (let node = root.firstChild; node; node = node.next) {
    if (node.type != "heading") continue;
    const start = starts[node.sourcepos[0][0] - 1];
    closeFrom(node.level, start);
    open.push({ level: node.level, start });
  }
  closeFrom(0, text.length);
}

function entriesOf({ Format, Path }) {
  const text = fs.readFileSync(Path, "utf8").replace(/^\uFEFF/, "");
  const starts = [0, ...[...text.matchAll(/\n/g)].map((match) => match.index + 1)];
  const lineAt = (offset) => {
    let low = 0, high = starts.length;
    while (low < high) starts[(low + high) >> 1] <= offset ? (low = ((low + high) >> 1) + 1) : (high = (low + high) >> 1);
    return low;
  };
  const entries = [];
  const add = (path, start, end) => entries.push(`${path.join(".")} ${lineAt(start)} ${end ? lineAt(end - 1) : "-"}`);
  try {
    ({ json, yaml, toml, xml, markdown })[Format](text, add, starts);
  } catch (error) {
    if (error instanceof TypeError) throw error; // a fault of this script, and not of the file
    return null;
  }
  return entries;
}

console.log(JSON.stringify(JSON.parse(fs.readFileSync(0, "utf8")).map(entriesOf)));
