// Checks a TypeScript project against the sources of the projects that it refers
// to, as an editor does. tsc would read their last build, which may be stale or
// missing, and "tsc --build" would write a new one. It prints what tsc would.
const fs = require("node:fs"), path = require("node:path")
const [tsc, settings] = process.argv.slice(2)
const ts = require(require.resolve("typescript", { paths: [process.cwd(), path.dirname(fs.realpathSync(tsc))] }))

const problems = []
const config = ts.getParsedCommandLineOfConfigFile(path.resolve(settings), { noEmit: true },
  { ...ts.sys, onUnRecoverableConfigFileDiagnostic: (problem) => problems.push(problem) })
if (config) {
  const options = { ...config.options, disableSourceOfProjectReferenceRedirect: false }
  const host = { ...ts.createCompilerHost(options), useSourceOfProjectReferenceRedirect: () => true }
  const program = ts.createProgram({
    rootNames: config.fileNames, options, host,
    projectReferences: config.projectReferences, configFileParsingDiagnostics: config.errors,
  })
  problems.push(...ts.getPreEmitDiagnostics(program))
  for (const file of program.getSourceFiles()) console.log(file.fileName)
}
console.log(ts.formatDiagnostics(problems, ts.createCompilerHost({})))
