import { join } from 'pathe'
import { run } from '../../electron/cli/run'

/** Runs the command in this process. An argument that starts with `./` is a path in `root`. */
export async function framefall(root: string, line: string | string[], isTTY = false) {
  const output = { stdout: '', stderr: '' }
  const args = (typeof line === 'string' ? line.split(' ') : line).map((arg) =>
    arg.startsWith('./') ? join(root, arg) : arg,
  )
  const status = await run(args, {
    stdout: { write: (text) => (output.stdout += text) },
    stderr: { write: (text) => (output.stderr += text), isTTY },
  })
  return { status, ...output, json: args.includes('--json') ? JSON.parse(output.stdout) : undefined }
}
