#!/usr/bin/env node
// Starts the binary that npm installed for this machine, and ends as it does.
const { spawn } = require("node:child_process")
const { signals } = require("node:os").constants

const platform = `${require("../package.json").name}-${process.platform}-${process.arch}`

function fail(message) {
  console.error(`code-mcp: ${message}`)
  process.exit(1) // 2 from a hook would block the agent's call
}

function binary() {
  try {
    return require.resolve(`${platform}/bin/code-mcp${process.platform === "win32" ? ".exe" : ""}`)
  } catch {
    fail(`${platform} is not installed: optional dependencies were left out, or there is no build for this machine`)
  }
}

const child = spawn(binary(), process.argv.slice(2), { stdio: "inherit" })
for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill(signal))
child.on("error", (error) => fail(error.message))
child.on("exit", (status, signal) => process.exit(status ?? 128 + signals[signal]))
