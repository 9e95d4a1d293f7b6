import assert from 'node:assert/strict'
import { execFileSync } from 'node:child_process'
import { mkdirSync, symlinkSync } from 'node:fs'
import { join } from 'node:path'
import { readSprite } from '../exportRoster.mjs'
import { emptied, inTurns, measureExport, measureProcess, PROJECT, RUNS, SCRATCH, workload } from '../measure.mjs'
import { installPeer, PEERS } from '../peers/install.mjs'
import { atLeast } from '../results.mjs'

/** Version 0.1. */
const RELEASE = '2e989c1'

export async function measure() {
  const [file, release] = [join(workload('layers', 1024), 'layers.aseprite'), buildRelease()]
  const [out, peerOut] = [join(SCRATCH, 'layers-ours'), join(SCRATCH, 'layers-release')]
  const [ours, peer] = await inTurns(
    [
      () => measureExport(file, out),
      () => measureProcess([process.execPath, release, 'export', file, '--out', emptied(peerOut)]),
    ],
    Math.min(RUNS, 3),
  )
  const [now, before] = [out, peerOut].map((folder) => readSprite(folder, 'layers'))
  assert.equal(now.images.length, 30)
  for (const image of now.images.keys())
    assert.ok(now.pixelsOf(image).equals(before.pixelsOf(image)), `Frame ${image} differs`)
  return [atLeast(3, 'an Aseprite file of 30 frames and 20 layers, beside version 0.1', 'ms', ours.ms, peer.ms)]
}

/** From git's history, with today's libraries. The XML parser that only it uses is found a folder higher. */
function buildRelease() {
  const [cwd, archive] = [join(SCRATCH, 'release'), join(SCRATCH, 'release.tar')]
  mkdirSync(cwd)
  execFileSync('git', ['archive', '--output', archive, RELEASE], { cwd: PROJECT })
  execFileSync('tar', ['-xf', archive], { cwd })
  symlinkSync(join(PROJECT, 'node_modules'), join(cwd, 'node_modules'), 'junction')
  installPeer('@rgrove/parse-xml')
  symlinkSync(join(PEERS, 'node_modules'), join(SCRATCH, 'node_modules'), 'junction')
  execFileSync(process.execPath, ['node_modules/vite/bin/vite.js', 'build', '--config', 'vite.cli.config.ts'], { cwd })
  return join(cwd, 'dist/cli.cjs')
}
