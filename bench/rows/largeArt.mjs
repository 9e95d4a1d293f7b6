import assert from 'node:assert/strict'
import { dirname, join } from 'node:path'
import { SCRATCH } from '../measure.mjs'
import { within } from '../results.mjs'
import { driven } from '../window.mjs'
import { imported, largeFrames, largeSheet } from '../windowWorkloads.mjs'

const FRAME_MS = 100

export function measure() {
  return [
    ...opened('140 frames of 1024×1024', largeFrames(join(SCRATCH, 'large-frames'), 140), 140),
    ...opened('an 8192×8192 sheet', largeSheet(join(SCRATCH, 'large-sheet'), 8), 64),
  ]
}

/** The art by itself, and then the sprite that was saved of it. */
function opened(name, art, frames) {
  const results = played(name, art, frames)
  imported(art, dirname(art))
  return [...results, ...played(`${name}, saved`, join(dirname(art), 'boss.sprite.json'), frames)]
}

function played(name, path, frames) {
  const { firstMs, playingMs, shown, megabytes } = driven('largeArt', { path, playMs: frames * FRAME_MS })
  const steps = shown.slice(1).map((frame, index) => (frame - shown[index] + frames) % frames)
  assert.ok(steps.length > 0 && steps.every((step) => step < frames / 2), `${name} showed ${shown.join(' ')}`)
  const note = `plays from ${Math.round(playingMs)} ms, and shows ${new Set(shown).size} of ${frames} frames in a pass`
  return [
    { ...within(2000, `${name}: first picture`, 'ms', firstMs), note },
    within(1500, `${name}: memory`, 'MB', megabytes),
  ]
}
