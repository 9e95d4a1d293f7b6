import { fileNameFor } from '../../base/names'
import { formatJson } from '../../base/text/formatJson'
import type { Format } from '../../convert/format'
import { mapExporter } from '../../convert/maps/exportMaps'
import { worldExporter } from '../../convert/maps/exportWorlds'
import { atlasFrame, atlasPage, urlOf } from '../../convert/sprites/atlasFrame'
import { spriteExporter } from '../../convert/sprites/exportSprites'
import { flatten, type FlatFrame } from '../../convert/sprites/flatten'
import type { PackedSprite } from '../../convert/sprites/packSprites'
import { SIGNATURE, type OutputFile } from '../../host/host'

export const pixi: Format = {
  name: 'pixi',
  title: 'PixiJS',
  exporters: {
    sprite: spriteExporter(pixiSprite, { mirroredCopies: true }),
    map: mapExporter(),
    world: worldExporter(),
  },
  endings: ['.pixi.json'],
}

/** A spritesheet for each page. `NAME.pixi.json` is the first, and makes `Assets.load` fetch the others. */
export function pixiSprite(sprite: PackedSprite): OutputFile[] {
  const { name, pages } = sprite.data
  const { frames, clips } = flatten(sprite)
  const stem = fileNameFor(name)
  const fileOf = (page: number): string => (page === 0 ? `${stem}.pixi.json` : `${stem}.pixi-${page}.json`)
  // All of a game's textures share one cache.
  const keyOf = (frame: FlatFrame): string => `${name}/${frame.name}`

  // PixiJS's own `animations` have no durations, and cannot leave their page.
  const timedClips = clips.map(({ name, loops, steps }) => {
    const frames = steps.map(({ frame, durationMs }) => ({ texture: keyOf(frame), time: durationMs }))
    return [name, { loop: loops, frames }] as const
  })
  const otherSheets = pages.slice(1).map((_, index) => urlOf(fileOf(index + 1)))

  const sheets = pages.map((packed, page) => {
    const isHere = (frame: FlatFrame): boolean => frame.image.page === page
    const whollyHere = clips.filter(({ steps }) => steps.every(({ frame }) => isHere(frame)))
    const sheet = {
      frames: Object.fromEntries(frames.filter(isHere).map((frame) => [keyOf(frame), atlasFrame(frame)])),
      animations: Object.fromEntries(
        whollyHere.map(({ name, steps }) => [name, steps.map(({ frame }) => keyOf(frame))]),
      ),
      clips: page === 0 ? Object.fromEntries(timedClips) : undefined,
      meta: {
        app: 'Framefall',
        comment: SIGNATURE,
        framefall: `${stem}.json`,
        ...atlasPage(packed),
        related_multi_packs: page === 0 && otherSheets.length > 0 ? otherSheets : undefined,
      },
    }
    return { name: fileOf(page), content: formatJson(sheet, []) }
  })
  // The first names the others, so it is written last.
  return sheets.reverse()
}
