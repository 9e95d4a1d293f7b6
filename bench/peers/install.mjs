import { existsSync } from 'node:fs'
import { join } from 'node:path'
import { npm, run } from '../../scripts/commands.mjs'

export const PEERS = import.meta.dirname

export function installPeer(name) {
  if (!existsSync(join(PEERS, 'node_modules', name))) run(npm('ci', '--silent', '--prefix', PEERS))
}
