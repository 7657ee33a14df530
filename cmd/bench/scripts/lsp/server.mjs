// Prepares a copy of the repository for its language's server, and says how to start that.
import { execFileSync } from 'node:child_process'
import fs from 'node:fs'
import os from 'node:os'
import path from 'node:path'
import { fileURLToPath } from 'node:url'

export const [repo, language, sampleSize, seed, ...cmakeOptions] = process.argv.slice(2)
// Servers write beside the code, so they get a copy of it, and a home that is removed at the end.
const home = fs.mkdtempSync(path.join(os.tmpdir(), 'code-mcp-bench-'))
process.on('exit', () => fs.rmSync(home, { recursive: true, force: true }))
export const root = path.join(home, 'tree')
const present = execFileSync('git', ['-C', repo, 'ls-files', '-z'], { encoding: 'utf8', maxBuffer: Infinity }).split('\0')
  .filter(file => fs.lstatSync(path.join(repo, file), { throwIfNoEntry: false })?.isFile())
for (const file of present) fs.cpSync(path.join(repo, file), path.join(root, file))
export const read = file => fs.readFileSync(path.join(root, file), 'utf8').replace(/^\uFEFF/, '')
export let files = fs.readFileSync(0, 'utf8').split('\0')

const installed = name => fileURLToPath(new URL(`../servers/${name}`, import.meta.url))
export const env = {
  ...process.env, XDG_CONFIG_HOME: home, DASH__SUPPRESS_ANALYTICS: 'true', DOTNET_CLI_TELEMETRY_OPTOUT: '1',
  DOTNET_SYSTEM_GLOBALIZATION_INVARIANT: '1', CARGO_NET_OFFLINE: 'true', RUSTUP_AUTO_INSTALL: '0', GOPROXY: 'off', GOTOOLCHAIN: 'local',
  PATH: ['node_modules/.bin', 'debian/usr/bin', 'gopls/bin', 'dart-sdk/bin', 'dotnet-sdk/lib/dotnet'].map(installed).concat(process.env.PATH).join(':'),
  LD_LIBRARY_PATH: ['', `${process.arch === 'arm64' ? 'aarch64' : 'x86_64'}-linux-gnu`].map(dir => installed(`debian/usr/lib/${dir}`)).join(':'),
}
const run = (command, ...args) => execFileSync(command, args, { env, cwd: root, stdio: ['ignore', 'ignore', 'inherit'] })

function clangd() {
  const build = path.join(home, 'build')
  run('cmake', '-B', build, '-DCMAKE_EXPORT_COMPILE_COMMANDS=ON', '-DBUILD_TESTING=ON', '-DFETCHCONTENT_FULLY_DISCONNECTED=ON',
    '--no-warn-unused-cli', ...cmakeOptions)
  const built = JSON.parse(fs.readFileSync(`${build}/compile_commands.json`)).map(unit => path.relative(root, unit.file))
  files = files.filter(file => built.includes(file) || /\.h\w*$/.test(file))
  return { command: ['clangd-22', `--compile-commands-dir=${build}`, '--limit-references=0', '--clang-tidy=0', '--background-index-priority=normal'], clang: true }
}
// language: prepares the copy, and gives the server's command and settings
const servers = {
  c: clangd,
  cpp: clangd,
  python: () => ({ command: ['pyright-langserver', '--stdio'] }),
  php: () => ({ command: ['intelephense', '--stdio'], options: { storagePath: home, globalStoragePath: home, telemetry: { enabled: false }, diagnostics: { enable: false } } }),
  csharp: () => ({ command: ['dotnet', installed('csharp/Server.dll')] }),
  typescript: () => ({ command: ['typescript-language-server', '--stdio'], options: { disableAutomaticTypingAcquisition: true, tsserver: { useSyntaxServer: 'never' } } }),
  rust: () => ({
    command: ['rust-analyzer'],
    options: {
      checkOnSave: false, procMacro: { enable: false }, cachePriming: { enable: false },
      cargo: { noDeps: true, buildScripts: { enable: false }, sysrootSrc: installed('rust-src/lib/rustlib/src/rust/library') },
    },
  }),
  go() {
    run('go', 'telemetry', 'off')
    return { command: ['gopls'] }
  },
  dart() { // stands in for `pub get`: the tree's own packages, and no others
    const packages = present.filter(file => path.basename(file) === 'pubspec.yaml')
      .map(file => ({ name: read(file).match(/^name:\s*(\w+)/m)?.[1], rootUri: `../${path.dirname(file)}/`, packageUri: 'lib/' }))
    fs.mkdirSync(`${root}/.dart_tool`, { recursive: true })
    fs.writeFileSync(`${root}/.dart_tool/package_config.json`, JSON.stringify({ configVersion: 2, packages }))
    return { command: ['dart', '--suppress-analytics', 'language-server', `--cache=${home}/dart`] }
  },
}
export const { command, options = {}, clang } = servers[language]()
