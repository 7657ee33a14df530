// Gives every tree-sitter grammar the interface of ast-grep's nodes, whether it comes as a library or as WebAssembly.
import { createRequire } from 'node:module'
import { parse, registerDynamicLanguage } from '@ast-grep/napi'
import { Language, Parser } from 'web-tree-sitter'

const webAssembly = {
  groovy: 'tree-sitter-groovy',
  objc: 'tree-sitter-objc',
  powershell: 'tree-sitter-powershell',
  r: '@eagleoutice/tree-sitter-r',
  zig: '@tree-sitter-grammars/tree-sitter-zig',
}

const libraries = {}
for (const name of 'bash c cpp csharp dart elixir go java kotlin lua php python ruby rust scala swift'.split(' ')) {
  libraries[name] = (await import(`@ast-grep/lang-${name}`)).default
}
registerDynamicLanguage(libraries)

const wrap = node => node && {
  kind: () => node.type,
  text: () => node.text,
  isNamed: () => node.isNamed,
  children: () => node.children.map(wrap),
  field: name => wrap(node.childForFieldName(name)),
  parent: () => wrap(node.parent),
  prev: () => wrap(node.previousSibling),
  next: () => wrap(node.nextSibling),
  range: () => ({ start: { index: node.startIndex, line: node.startPosition.row }, end: { index: node.endIndex, line: node.endPosition.row } }),
}

/** A function from source to its tree, which is null if the grammar finds an error. */
export async function parserOf(language) {
  if (!webAssembly[language]) {
    return source => {
      const tree = parse(language, source).root()
      return tree.find({ rule: { kind: 'ERROR' } }) ? null : tree
    }
  }
  await Parser.init()
  const folder = createRequire(import.meta.url).resolve.paths(webAssembly[language])[0]
  const parser = new Parser().setLanguage(await Language.load(`${folder}/${webAssembly[language]}/tree-sitter-${language}.wasm`))
  return source => {
    const tree = parser.parse(source).rootNode
    return tree.hasError ? null : wrap(tree)
  }
}
