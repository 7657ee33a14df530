// Prints, as a truth (see truth.go), what a language server says of a sample of the symbols in the files named on standard input.
// Usage: uses.mjs ROOT LANGUAGE SAMPLE SEED [CMAKE_OPTION...]
import { createHash } from 'node:crypto'
import { parse, registerDynamicLanguage } from '@ast-grep/napi'
import { about, idle, nameStart, place, places } from './client.mjs'
import { clang, files, language, read, sampleSize, seed } from './server.mjs'

const lineOf = at => at.replace(/:\d+$/, '')
const asPlace = line => ({ Path: lineOf(line), Line: Number(line.split(':').at(-1)) })
const rank = symbol => createHash('sha1').update(seed + symbol.at).digest('hex')
const shuffled = symbols => symbols.map(symbol => [rank(symbol), symbol]).sort(([a], [b]) => (a < b ? -1 : 1)).map(([, symbol]) => symbol)

// Every declaration outside a function's body. The numbers are the protocol's kinds of symbol.
const groups = { functions: [12], methods: [6], types: [5, 10, 11, 23, 26], fields: [7, 8, 13, 14, 22] }, constructor = 9
const declared = new Set(), forward = new Set(), symbols = []
for (const file of files) {
  const lines = read(file).split('\n')
  const visit = siblings => {
    const namesakes = new Map()
    for (const { name: label, kind, selectionRange, children = [] } of siblings.filter(symbol => symbol.selectionRange)) {
      const start = nameStart(file, selectionRange)
      const group = Object.keys(groups).find(group => groups[group].includes(kind)), line = lines[start.line] ?? ''
      const name = line.slice(start.character).match(/^[A-Za-z_]\w*/)?.[0], at = place(file, start)
      const isContainer = !group && kind !== constructor
      if (group === 'types' || isContainer) visit(children)
      if (isContainer || !label.split(/\W+/).includes(name)) continue
      declared.add(at)
      const isIndentedVariable = language === 'typescript' && /^\s+(const|let|var) /.test(line)
      const local = isIndentedVariable || /^\s*(for|with) /.test(line)
      if (clang && new RegExp(`(class|struct|union) ${name};`).test(line)) forward.add(at)
      else if (group && !local && !/^(__\w+|operator|constructor)$/.test(name)) {
        // Without true overloads, namesakes are one symbol: signatures, a getter and its setter, a tag and its typedef.
        const key = ['cpp', 'csharp'].includes(language) ? at : group + label
        if (!namesakes.has(key)) symbols.push({ at, name, group, homes: namesakes.set(key, []).get(key) })
        namesakes.get(key).push(at)
      }
    }
  }
  visit(await about(file, 'documentSymbol'))
}
await idle()

// Where each word is spelled. Comments, imports, exports and declarations, with the owner that they name, are `quiet`:
// neither wanted nor false.
const quietRule = {
  python: { kind: 'assignment', regex: '^__all__' },
  go: { kind: 'parameter_list', inside: { kind: 'method_declaration', field: 'receiver' } },
  rust: { kind: 'type_identifier', any: [{ inside: { kind: 'impl_item', field: 'type' } }, { inside: { kind: 'generic_type', inside: { kind: 'impl_item', field: 'type' } } }] },
  cpp: { kind: 'destructor_name' },
  dart: { kind: 'identifier', inside: { any: ['', 'factory_', 'constant_', 'redirecting_factory_'].map(sort => ({ kind: `${sort}constructor_signature` })) } },
}[language]
const isQuiet = node => /comment|^import_|_export$|^export_clause|^using_directive/.test(node.kind()) ||
  node.kind() === (language === 'php' ? 'namespace_use_declaration' : 'use_declaration')
const grammar = file => (language !== 'typescript' ? language : file.endsWith('x') ? 'Tsx' : 'TypeScript')
if (language !== 'typescript') registerDynamicLanguage({ [language]: (await import(`@ast-grep/lang-${language}`)).default })
const words = new Map(), quiet = new Set(declared)
for (const file of files) {
  const source = read(file), tree = parse(grammar(file), source).root()
  const spans = quietRule ? tree.findAll({ rule: quietRule }).map(node => node.range()) : []
  const visit = node => (isQuiet(node) ? spans.push(node.range()) : node.children().forEach(visit))
  visit(tree)
  let line = 0, start = 0
  for (const { 0: word, index } of source.matchAll(/\n|\w+/g)) {
    if (word === '\n') { line++; start = index + 1; continue }
    const at = place(file, { line, character: index - start })
    if (spans.some(span => span.start.index <= index && index < span.end.index)) quiet.add(at);
    (words.get(word) ?? words.set(word, []).get(word)).push(at)
  }
}

// The sample: symbols with a reference that leads back to them. A symbol's homes are all of its declarations.
const definitions = new Map(), targets = [], taken = new Set()
const definition = async at => definitions.get(at) ?? definitions.set(at, (await places('definition', at)).filter(to => !forward.has(to))).get(at)
for (const group of Object.keys(groups)) {
  let count = 0
  for (const { at, name, homes } of shuffled(symbols.filter(symbol => symbol.group === group)).slice(0, 10 * sampleSize)) {
    if (count >= sampleSize) break
    const spelled = new Set(words.get(name))
    if (taken.has(at) || spelled.size < 2) continue
    for (const other of await definition(at)) if (!homes.includes(other) && spelled.has(other) && (await definition(other)).includes(at)) homes.push(other)
    const listed = new Set(await places('references', at))
    for (const use of listed) {
      if (!spelled.has(use) || quiet.has(use) || homes.includes(use) || !(await definition(use)).some(to => homes.includes(to))) continue
      targets.push({ name, group, homes, listed })
      homes.forEach(at => taken.add(at))
      count++
      break
    }
  }
}

// Each place that spells a sampled name is settled by its definition, so the answer holds whatever a product claims.
for (const at of targets.flatMap(({ name }) => words.get(name)).sort()) if (!quiet.has(at)) await definition(at)
function verdict(at, { group, homes, listed }) {
  const to = quiet.has(at) || homes.includes(at) ? [] : definitions.get(at)
  if (!to.length) return 'unsure'
  if (to.some(to => homes.includes(to))) return listed.has(at) ? 'use' : 'unsure'
  if (group === 'types' && listed.has(at)) return 'use' // it leads to a constructor
  if (group === 'types' && to.some(to => listed.has(to))) return 'unsure' // or to an embedded field
  return group === 'fields' && listed.has(at) ? 'unsure' : 'other' // a setter, or a field set again in a subclass
}
const result = targets.map(target => {
  const { name, group, homes } = target
  const [uses, unsure, others] = ['use', 'unsure', 'other'].map(kind => new Set(words.get(name).filter(at => verdict(at, target) === kind).map(lineOf)))
  const [home, ...otherHomes] = homes.map(lineOf).map(asPlace)
  const namesakes = [...others].filter(line => !uses.has(line) && !unsure.has(line))
  return { ...home, Name: name, Group: group, Redeclared: otherHomes, Uses: [...uses].map(asPlace), Namesakes: namesakes.map(asPlace) }
})
process.stdout.write(JSON.stringify({ Definitions: result, ListsNamesakes: true }), () => process.exit())
