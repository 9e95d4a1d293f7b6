import { basename } from 'pathe'
import { z } from 'zod'
import { stemOf } from '../../base/names'
import { InputError } from '../../base/problems'
import { peekText } from '../../base/text/decodeText'
import { checkShape } from '../../base/text/parseJson'
import { extentText, numberText, pivotAt, pixelText, type Atlas, type AtlasFrame } from './atlas'

/**
 * Only that of a texture in Multiple mode with sprites. Single is Unity's default, and so no sign that an image is one
 * picture; the sprites that it may still list are unused.
 */
export function isUnityMeta(start: string, bytes: Uint8Array): boolean {
  if (!/^fileFormatVersion:[^]*^TextureImporter:/m.test(start)) return false
  const text = peekText(bytes, bytes.length)
  return /^ +spriteMode: ["']?2\b/m.test(text) && !/^ +sprites: \[\]/m.test(text)
}

/** By `SpriteAlignment`, as fractions with y up. The next value, Custom, takes the sprite's own pivot. */
const ALIGNMENTS = [
  { x: 0.5, y: 0.5 },
  { x: 0, y: 1 },
  { x: 0.5, y: 1 },
  { x: 1, y: 1 },
  { x: 0, y: 0.5 },
  { x: 1, y: 0.5 },
  { x: 0, y: 0 },
  { x: 0.5, y: 0 },
  { x: 1, y: 0 },
]

const sprite = z.object({
  name: z.string().nullable(),
  rect: z.object({ x: pixelText, y: pixelText, width: extentText, height: extentText }),
  alignment: pixelText.default(0),
  pivot: z.object({ x: numberText, y: numberText }).default({ x: 0.5, y: 0.5 }),
})

const meta = z.object({ TextureImporter: z.object({ spriteSheet: z.object({ sprites: z.array(sprite) }) }) })

/** `hero.png.meta`, which holds what Unity's Sprite Editor cut `hero.png` into. */
export async function readUnityMeta(text: string, file: string): Promise<Atlas> {
  const { sprites } = checkShape(meta, await parseYaml(text, file), file).TextureImporter.spriteSheet
  const image = basename(file).replace(/\.meta$/i, '')
  const frames = sprites.map(({ name, rect, alignment, pivot }): AtlasFrame => {
    const { x, y } = ALIGNMENTS[alignment] ?? pivot
    return { name: name ?? '', rect, pivot: pivotAt({ x, y: 1 - y }, rect) }
  })
  return { name: stemOf(image), pages: [{ image, isYUp: true, frames }] }
}

async function parseYaml(text: string, file: string): Promise<unknown> {
  // Loaded on demand, to spare every other command's start-up.
  const { FAILSAFE_SCHEMA, load, YAMLException } = await import('js-yaml')
  try {
    // Every value stays text, so that a sprite called `007` keeps its name. `json` lets a key be repeated.
    return load(text, { schema: FAILSAFE_SCHEMA, json: true })
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error
    throw new InputError(file, 'import.unityDamaged', { line: error.mark.line + 1 })
  }
}
