import { fileNameFor } from '../../base/names'
import { formatJson } from '../../base/text/formatJson'
import type { OutputFile } from '../../host/host'
import type { Sprite } from '../../sprite/model'
import type { Exporter } from '../format'
import { nameTypesFile } from './nameTypes'
import { packSprites, type PackedSprite, type PageNeeds } from './packSprites'

/** An engine's own description of a sprite, which goes beside ours and shares its pages. */
export interface EngineFormat extends PageNeeds {
  describe(sprite: PackedSprite): OutputFile[]
}

/** Writes `NAME.json` and its pages, and the engine's files if there is one. */
export function spriteExporter(engine?: EngineFormat): Exporter<Sprite> {
  return async (documents, host, options) => {
    const { sprites, pages, problems } = await packSprites(documents, host, options, engine)
    const described = sprites.flatMap((sprite) => [ourFile(sprite), ...(engine?.describe(sprite) ?? [])])
    const types = options.types ? sprites.map(({ data }) => nameTypesFile(data)) : []
    return { files: [...pages, ...described, ...types], problems }
  }
}

export const exportSprites = spriteExporter()

function ourFile({ data }: PackedSprite): OutputFile {
  const content = formatJson(data, ['pages', 'images', 'notifies', 'frames'])
  return { name: `${fileNameFor(data.name)}.json`, content }
}
