import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { GifReader } from 'omggif'
import { pixelsIn } from '../exportRoster.mjs'
import { inTurns, measureExport, measureProcess, SCRATCH, workload } from '../measure.mjs'
import { atLeast, atMost } from '../results.mjs'

export async function measure() {
  const clip = workload('clip', 768)
  const frames = readdirSync(clip)
    .toSorted()
    .map((name) => join(clip, name))
  const [out, theirs] = [join(SCRATCH, 'gif'), join(SCRATCH, 'clip.gif')]
  const [ours, peer] = await inTurns([
    () => measureExport(clip, out, '--format', 'gif'),
    () => measureProcess(['convert', '-delay', '10', '-loop', '0', ...frames, theirs]),
  ])
  for (const file of [join(out, 'clip.gif'), theirs]) checkFrames(file, frames)
  return [
    atLeast(2, '20 frames of 768×768 to GIF, beside ImageMagick', 'ms', ours.ms, peer.ms),
    atMost(1, '20 frames to GIF: memory', 'MB', ours.megabytes, peer.megabytes),
  ]
}

function checkFrames(file, frames) {
  const gif = new GifReader(readFileSync(file))
  assert.equal(gif.numFrames(), frames.length)
  for (const [index, frame] of frames.entries()) {
    const pixels = Buffer.alloc(4 * gif.width * gif.height)
    gif.decodeAndBlitFrameRGBA(index, pixels)
    assert.ok(pixels.equals(pixelsIn(frame)), `${frame} differs in ${file}`)
  }
}
