import { fileNameFor } from '../../base/names'
import { formatJson } from '../../base/text/formatJson'
import { anchorOf, atlasFrame, urlOf } from '../../convert/sprites/atlasFrame'
import type { DescribeSprite } from '../../convert/sprites/exportSprites'
import { flatten } from '../../convert/sprites/flatten'
import { SIGNATURE } from '../../host/host'

/** `NAME.phaser.json`, which both `load.multiatlas` and `load.animation` read. */
export const phaserSprite: DescribeSprite = (sprite) => {
  const { name, pages } = sprite.data
  const { frames, clips } = flatten(sprite)
  const textures = pages.map(({ image, width, height }, page) => ({
    image: urlOf(image),
    format: 'RGBA8888',
    size: { w: width, h: height },
    scale: 1,
    frames: frames
      .filter((frame) => frame.image.page === page)
      .map((frame) => ({ filename: frame.name, ...atlasFrame(frame.image), anchor: anchorOf(frame) })),
  }))
  const anims = clips.map((clip) => ({
    // All of a game's animations share one list of keys.
    key: `${name}/${clip.name}`,
    type: 'frame',
    repeat: clip.loops ? -1 : 0,
    frames: clip.steps.map(({ frame, durationMs }) => ({ key: name, frame: frame.name, duration: durationMs })),
  }))
  const meta = { app: 'Framefall', comment: SIGNATURE, framefall: `${fileNameFor(name)}.json` }
  return [{ name: `${fileNameFor(name)}.phaser.json`, content: formatJson({ textures, anims, meta }, ['frames']) }]
}
