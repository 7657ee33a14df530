// Gives every tree-sitter grammar the interface of ast-grep's nodes, whether it comes as a library or as WebAssembly.
import { execFileSync } from 'node:child_process'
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

// npm has no grammar for Perl, so its named subs come from PPI, which must be installed.
const subs = String.raw`
  use Scalar::Util 'refaddr';
  binmode STDIN, ':utf8'; local $/; my $source = <STDIN>;
  my $document = PPI::Document->new(\$source) or exit;
  my ($at, %start) = (0);
  for ($document->tokens) { $start{refaddr $_} = $_->isa('PPI::Token::HereDoc') ? $at : index($source, $_->content, $at); $at = $start{refaddr $_} + length $_->content }
  for (grep { $_->block && !$_->reserved } @{ $document->find('PPI::Statement::Sub') || [] }) {
    print join(' ', $_->name, $_->line_number - 1, $start{refaddr $_->first_token}, $start{refaddr $_->last_token} + 1), "\n";
  }`

function parsePerl(source) {
  const node = (kind, text, line, start, end, children = []) => ({
    kind: () => kind, text: () => text, isNamed: () => true, children: () => children,
    range: () => ({ start: { index: +start, line: +line }, end: { index: +end } }),
  })
  const lines = execFileSync('perl', ['-MPPI', '-e', subs], { input: source }).toString().split('\n').filter(Boolean)
  const comments = [...source.matchAll(/^[ \t]*#.*|^=[a-z][^]*?^=cut/gm)].map(found => node('comment', '', 0, found.index, found.index + found[0].length))
  return node('file', '', 0, 0, source.length, [...comments, ...lines.map(line => node('sub', ...line.split(' ')))])
}

/** A function from source to its tree, which is null if the grammar finds an error. */
export async function parserOf(language) {
  if (language === 'perl') return parsePerl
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
