import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { checkRosterExport } from '../exportRoster.mjs'
import { emptied, inTurns, measureExport, measureProcess, SCRATCH, workload } from '../measure.mjs'
import { installPeer, PEERS } from '../peers/install.mjs'
import { atLeast, atMost } from '../results.mjs'

export async function measure() {
  installPeer('free-tex-packer-core')
  const roster = workload('roster', 10)
  const [out, peerOut] = [join(SCRATCH, 'roster-ours'), join(SCRATCH, 'roster-peer')]
  const [ours, peer] = await inTurns([
    () => measureExport(roster, out),
    () => measureProcess([process.execPath, join(PEERS, 'freeTexPacker.mjs'), roster, emptied(peerOut)]),
  ])
  await checkRosterExport(roster, out)
  const packed = filesIn(peerOut, '.json').flatMap((bytes) => Object.keys(JSON.parse(bytes).frames))
  assert.equal(packed.length, 4000)
  return [
    atLeast(7, 'roster export, beside free-tex-packer-core', 'ms', ours.ms, peer.ms),
    atMost(1, 'roster export: memory', 'MB', ours.megabytes, peer.megabytes),
    atMost(1, 'roster export: page area', 'Mpx', megapixelsIn(out), megapixelsIn(peerOut)),
  ]
}

function filesIn(folder, extension) {
  return readdirSync(folder)
    .filter((name) => name.endsWith(extension))
    .map((name) => readFileSync(join(folder, name)))
}

function megapixelsIn(folder) {
  return filesIn(folder, '.png').reduce((sum, png) => sum + png.readUInt32BE(16) * png.readUInt32BE(20), 0) / 1e6
}
