// What `framefall` starts. Compiling the command takes longer than most exports, so V8's compiled code is kept between
// runs. Node does this by itself only from version 22.

import { readFileSync } from 'node:fs'
import { createRequire, Module } from 'node:module'
import { Script } from 'node:vm'
import { crc32 } from 'node:zlib'
import { attempt } from 'es-toolkit'
import { saveStateQuickly, stateFolder } from '../io/stateFolder'

const file = require.resolve('./cli/main.cjs')
const source = readFileSync(file)
// Each command keeps its own, since only the functions that have run are in it.
const kept = `${stateFolder()}/compiled/${/^[a-z]{1,12}$/.exec(process.argv[2] ?? '')?.[0] ?? 'framefall'}.bin`

/** V8 takes code on trust if the source has the right length, so each copy ends with a checksum of both. */
const checksumOf = (code: Buffer): Buffer => Buffer.from(Uint32Array.of(crc32(code, crc32(source))).buffer)

function keptCode(): Buffer | undefined {
  const [, stored] = attempt(() => readFileSync(kept))
  const code = stored?.subarray(0, -4)
  return code && stored?.subarray(-4).equals(checksumOf(code)) ? code : undefined
}

function keep(code: Buffer): void {
  saveStateQuickly(kept, Buffer.concat([code, checksumOf(code)]))
}

const script = new Script(Module.wrap(source.toString()), { filename: file, cachedData: keptCode() })
if (script.cachedDataRejected !== false) process.once('exit', () => keep(script.createCachedData()))

// The parts that are loaded on demand require it in their turn.
const main = (require.cache[file] = Object.assign(new Module(file), { loaded: true }))
script.runInThisContext()(main.exports, createRequire(file), main, file)
