// Starts the language server and speaks its protocol.
import { spawn } from 'node:child_process'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { fileURLToPath, pathToFileURL } from 'node:url'
import { clang, command, env, files, language, options, read, root } from './server.mjs'

const server = spawn(command[0], command.slice(1), { env, cwd: root, stdio: ['pipe', 'pipe', 'ignore'] })
server.on('exit', status => { throw new Error(`${command[0]} ended with status ${status}`) })
server.on('error', () => { throw new Error(`cannot start ${command[0]}: run bench servers ${language}`) })
process.prependListener('exit', () => server.kill('SIGKILL'))
const waiting = new Map(), busy = new Set(), opened = new Set()
let input = Buffer.alloc(0), lastId = 0
function send(message) {
  const body = JSON.stringify({ jsonrpc: '2.0', ...message }).replace(/[^\0-~]/g, char => `\\u${char.charCodeAt().toString(16).padStart(4, 0)}`)
  server.stdin.write(`Content-Length: ${body.length}\r\n\r\n${body}`)
}
function receive({ id, method, params, ...reply }) {
  if (!method) return waiting.get(id)(reply)
  if (id !== undefined) send({ id, result: params?.items?.map(() => options) ?? null })
  if (params?.value?.kind === 'begin') busy.add(params.token)
  if (params?.value?.kind === 'end') busy.delete(params.token)
}
server.stdout.on('data', chunk => {
  input = Buffer.concat([input, chunk])
  for (let head; (head = input.toString('latin1', 0, 200).match(/Content-Length: (\d+)[^]*?\r\n\r\n/));) {
    const start = head.index + head[0].length, end = start + Number(head[1])
    if (input.length < end) return
    receive(JSON.parse(input.subarray(start, end)))
    input = input.subarray(end)
  }
})
async function request(method, params) {
  const { result, error } = await new Promise(resolve => { waiting.set(++lastId, resolve); send({ id: lastId, method, params }) })
  return error?.code === -32801 ? request(method, params) : [result ?? []].flat() // "content modified" means ask again
}
export async function idle() { for (let calm = 0; calm < 5; calm = busy.size ? 0 : calm + 1) await sleep(1000) }

// A place is `file:line:character`, with lines from 1.
const uri = file => pathToFileURL(path.join(root, file)).href
export const place = (file, { line, character }) => `${file}:${line + 1}:${character}`
export function about(file, method, params) {
  if (!opened.has(file)) {
    for (const other of clang || language === 'typescript' ? [] : opened) { // these two would drop what they have parsed
      send({ method: 'textDocument/didClose', params: { textDocument: { uri: uri(other) } } })
      opened.delete(other)
    }
    const languageId = file.endsWith('.tsx') ? 'typescriptreact' : language
    send({ method: 'textDocument/didOpen', params: { textDocument: { uri: uri(file), languageId, version: 1, text: read(file) } } })
    opened.add(file)
  }
  return request(`textDocument/${method}`, { textDocument: { uri: uri(file) }, ...params })
}
export async function places(method, at) {
  const [, file, line, character] = at.match(/(.*):(\d+):(\d+)$/)
  const params = { position: { line: line - 1, character: Number(character) }, context: { includeDeclaration: false } }
  // clangd guesses by the spelling where it has no syntax tree, and lists every overload in a template.
  if (clang && !(await about(file, 'symbolInfo', params)).length) return []
  const found = await about(file, method, params)
  if (clang && method === 'definition' && found.length > 1) return []
  return found.map(({ uri, range, targetUri = uri, targetSelectionRange = range }) => {
    const file = targetUri.startsWith('file:') ? path.relative(root, fileURLToPath(targetUri)) : targetUri
    return place(file, nameStart(file, targetSelectionRange))
  })
}
// PHP's server counts the $ and the namespace as part of a name.
export function nameStart(file, { start, end }) {
  if (language !== 'php' || !files.includes(file)) return start
  const name = read(file).split('\n')[end.line].slice(0, end.character).match(/\w*$/)[0]
  return { line: end.line, character: end.character - name.length }
}

await request('initialize', {
  processId: process.pid, rootUri: uri(''), workspaceFolders: [{ uri: uri(''), name: 'tree' }], initializationOptions: options,
  capabilities: {
    window: { workDoneProgress: true }, workspace: { configuration: true },
    textDocument: { definition: { linkSupport: language === 'php' }, documentSymbol: { hierarchicalDocumentSymbolSupport: true, symbolKind: { valueSet: Array.from({ length: 26 }, (_, at) => at + 1) } } },
  },
})
send({ method: 'initialized', params: {} })
await about(files[0], 'documentSymbol')
await idle()
