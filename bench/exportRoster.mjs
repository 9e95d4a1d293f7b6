import assert from 'node:assert/strict'
import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { Transformer } from '@napi-rs/image'

export const pixelsIn = (file) => new Transformer(readFileSync(file)).rawPixelsSync()

/** An exported sprite, with a way to rebuild its images from its pages. */
export function readSprite(out, name) {
  const sprite = JSON.parse(readFileSync(join(out, `${name}.json`), 'utf8'))
  const pages = sprite.pages.map(({ image, width }) => ({ width, pixels: pixelsIn(join(out, image)) }))
  return { ...sprite, pixelsOf: (image) => rebuild(sprite.images[image], pages) }
}

/** Rebuilds every frame from the pages, and compares it with the artist's file. */
export async function checkRosterExport(roster, out) {
  for (const hero of readdirSync(roster)) {
    const sprite = readSprite(out, hero)
    let frames = 0
    for (const animation of sprite.animations) {
      for (const direction of animation.directions) {
        for (const [index, { image }] of direction.frames.entries()) {
          const source = join(roster, hero, animation.name, direction.name, `${index}.png`)
          assert.ok(sprite.pixelsOf(image).equals(pixelsIn(source)), `${source} is exported wrongly`)
          frames++
        }
      }
    }
    assert.equal(frames, 400)
    // The decoder's memory is freed only between turns of the event loop.
    await new Promise(setImmediate)
  }
}

function rebuild({ page, x, y, width, height, offsetX, offsetY, sourceWidth, sourceHeight }, pages) {
  const frame = Buffer.alloc(sourceWidth * sourceHeight * 4)
  for (let row = 0; row < height; row++) {
    const start = ((y + row) * pages[page].width + x) * 4
    pages[page].pixels.copy(frame, ((offsetY + row) * sourceWidth + offsetX) * 4, start, start + width * 4)
  }
  return frame
}
