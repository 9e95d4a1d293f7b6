import { fileNameFor } from '../../base/names'
import { formatJson } from '../../base/text/formatJson'
import type { OutputFile } from '../../host/host'
import type { Sprite } from '../../sprite/model'
import type { AssetNamer, Exporter, PageNeeds } from '../format'
import { nameTypesFile } from './nameTypes'
import { packSprites, type PackedSprite } from './packSprites'

const OPTIONS = ['powerOfTwo', 'padding', 'extrusion', 'trim', 'sharedPages', 'types', 'runtime'] as const

/** Writes `NAME.json` and its pages, and beside them what `describe` gives: an engine's own files for those pages. */
export function spriteExporter(
  describe?: (sprite: PackedSprite) => OutputFile[],
  needs: PageNeeds = {},
): Exporter<Sprite> {
  return {
    options: needs.onePage ? [...OPTIONS] : ['pageSize', ...OPTIONS],
    needs,
    async export(documents, host, settings) {
      return (await packSprites(documents, host, settings)).map((sprite) => {
        function filesNaming(nameOf: AssetNamer): OutputFile[] {
          const pages = sprite.data.pages.map((page) => ({ ...page, image: nameOf(page.image) }))
          const data = { ...sprite.data, pages }
          const content = formatJson(data, ['pages', 'images', 'notifies', 'frames'])
          return [
            ...(settings.types ? [nameTypesFile(data)] : []),
            { name: `${fileNameFor(data.name)}.json`, content },
            ...(describe?.({ ...sprite, data }) ?? []),
          ]
        }
        return { assets: sprite.pages, files: filesNaming((name) => name), filesNaming, problems: sprite.problems }
      })
    },
  }
}
