// What a declaration is, for the grammars whose nodes do not simply have a name and a span.
// kinds may declare; what stands inside local is optional; read gives { name, text?, extent? }, or nothing.
const child = (node, ...kinds) => node?.children().find(each => kinds.includes(each.kind()))
const span = (first, last = first) => [first.range().start.index, last.range().end.index]
const byName = node => node.field('name') && { name: node.field('name'), extent: span(node) }
const skipping = (node, step) => {
  do node = node[step]()
  while (node?.kind() === 'comment')
  return node
}

/** The keyword, name and number of parameters of an Elixir definition. */
function clause(node) {
  const keyword = node?.kind() === 'call' && node.field('target').text()
  if (!/^def(p|macrop?|guardp?|delegate|module|protocol)?$/.test(keyword)) return null
  let head = child(node, 'arguments')?.children().find(each => each.isNamed())
  if (head?.kind() === 'binary_operator' && head.field('operator').text() === 'when') head = head.field('left')
  const name = head?.kind() === 'call' ? head.field('target') : head
  if (!/^(identifier|alias)$/.test(name?.kind()) || name.text() === 'unquote') return null
  const count = child(head, 'arguments')?.children().filter(each => each.isNamed() && each.kind() !== 'comment').length ?? 0
  return { name, key: `${keyword} ${name.text()}/${count}` }
}
const isAttribute = node => node?.kind() === 'unary_operator' && /^@(doc|spec|impl|deprecated|tag|since)\b/.test(node.text())
function nextClause(node, step) {
  do node = skipping(node, step)
  while (isAttribute(node))
  return node
}

export const readers = {
  bash: {
    extensions: 'sh bash', kinds: 'function_definition', local: '',
    read: node => ({ name: node.field('name'), extent: span(node.parent().kind() === 'redirected_statement' ? node.parent() : node) }),
  },
  lua: {
    extensions: 'lua', kinds: 'function_declaration assignment_statement', local: 'function_declaration function_definition',
    read(node) {
      if (node.kind() === 'function_declaration') return byName(node)
      const [names, values] = [child(node, 'variable_list').children(), child(node, 'expression_list').children()]
      if (names.length > 1 || values[0].kind() !== 'function_definition' || /[[(]/.test(names[0].text())) return null
      return { name: names[0], extent: span(node.parent().kind() === 'variable_declaration' ? node.parent() : node) }
    },
  },
  scala: {
    extensions: 'scala sc', local: 'function_definition val_definition var_definition block lambda_expression arguments',
    kinds: 'class_definition object_definition trait_definition enum_definition type_definition function_definition function_declaration',
    read(node, source) { // the grammar leaves `end name` out of what it ends
      const name = node.field('name'), [start, end] = span(node)
      if (!/^\w+$/.test(name?.text())) return null
      const marker = source.slice(end, end + 400).match(new RegExp(`^\\s*end ${name.text()}\\b`))
      return { name, extent: [start, end + (marker?.[0].length ?? 0)] }
    },
  },
  elixir: {
    extensions: 'ex exs', kinds: 'call', local: 'anonymous_function',
    read(node) { // the clauses of a function are one declaration, with its attributes
      const own = clause(node)
      if (!own || clause(nextClause(node, 'prev'))?.key === own.key) return null
      let first = node, last = node
      while (isAttribute(skipping(first, 'prev')) && own.name.kind() !== 'alias') first = skipping(first, 'prev')
      while (clause(nextClause(last, 'next'))?.key === own.key) last = nextClause(last, 'next')
      return { name: own.name, extent: span(first, last) }
    },
  },
  groovy: {
    extensions: 'groovy gradle', local: 'method_declaration constructor_declaration function_definition closure object_creation_expression',
    kinds: 'class_declaration interface_declaration enum_declaration method_declaration constructor_declaration function_definition',
    read: byName,
  },
  objc: {
    extensions: 'm', local: 'function_definition method_definition',
    kinds: 'class_interface class_implementation protocol_declaration method_definition method_declaration function_definition',
    read(node) {
      let name = node.field('declarator') ?? child(node, 'identifier')
      while (name?.kind().endsWith('declarator')) name = name.field('declarator')
      return name && { name, extent: span(node) }
    },
  },
  zig: {
    extensions: 'zig', kinds: 'function_declaration variable_declaration', local: 'block',
    read: node => node.kind() === 'function_declaration' ? byName(node)
      : child(node, 'struct_declaration', 'enum_declaration', 'union_declaration') && { name: child(node, 'identifier'), extent: span(node) },
  },
  powershell: {
    extensions: 'ps1 psm1', kinds: 'function_statement class_statement enum_statement class_method_definition', local: '',
    read: node => ({ name: child(node, 'function_name', 'simple_name'), extent: span(node) }),
  },
  perl: { extensions: 'pm', kinds: 'sub', local: '', read: node => ({ name: node, extent: span(node) }) },
  r: {
    extensions: 'R r', kinds: 'binary_operator', local: 'function_definition arguments',
    read(node) {
      const isFunction = /^(<<?-|=)$/.test(node.field('operator').text()) && node.field('rhs')?.kind() === 'function_definition'
      const name = node.field('lhs')
      return isFunction && name.kind() === 'identifier' && { name, text: name.text().replaceAll('`', ''), extent: span(node) }
    },
  },
}
