// Written by code-mcp init. Delete this line to keep your own changes.
import { execFile } from "node:child_process"

const program = "code-mcp"

// ask gives the advice of "code-mcp hook" on an event, or nothing if it fails.
const ask = (event) =>
  new Promise((resolve) => {
    const hook = execFile(program, ["hook"], { timeout: 5000 }, (_, answer) => resolve(answer))
    hook.stdin.on("error", () => {})
    hook.stdin.end(JSON.stringify(event))
  })
    .then((answer) => JSON.parse(answer).hookSpecificOutput.additionalContext)
    .catch(() => "")

export const CodeMcp = async ({ directory }) => ({
  "tool.execute.after": async ({ tool, args, sessionID }, result) => {
    if (!["read", "grep", "bash"].includes(tool)) return
    const advice = await ask({ hook_event_name: "PostToolUse", session_id: sessionID, cwd: directory, tool_name: tool, tool_input: args })
    if (advice) result.output += "\n\n" + advice
  },
})
