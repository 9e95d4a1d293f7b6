import { zip } from 'es-toolkit'
import { namesOf } from '../../base/collections'
import { fileNameFor } from '../../base/names'
import { formatJson } from '../../base/text/formatJson'
import { type OutputFile } from '../../host/host'
import { withPlainPayloads } from '../../sprite/instances'
import type { Sprite } from '../../sprite/model'
import type { AssetNamer, DocumentExport, Exporter, PageNeeds } from '../format'
import { MapAssets } from '../maps/MapAssets'
import { spriteTypings } from '../typings'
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
      const assets = new MapAssets(host, '.json')
      const exported: DocumentExport[] = []
      for (const [document, sprite] of zip(documents, await packSprites(documents, host, settings))) {
        const linked = await assets.listFor(document, namesOf(sprite.pages))
        function filesNaming(nameOf: AssetNamer): OutputFile[] {
          const pages = sprite.data.pages.map((page) => ({ ...page, image: nameOf(page.image) }))
          const animations = withPlainPayloads(sprite.data.animations, linked.names(nameOf).filePath)
          const data = { ...sprite.data, pages, animations }
          const content = formatJson(data, ['pages', 'images', 'notifies', 'frames'])
          return [
            ...(settings.types ? [spriteTypings(document, data)] : []),
            { name: `${fileNameFor(data.name)}.json`, content },
            ...(describe?.({ ...sprite, data }) ?? []),
          ]
        }
        const files = filesNaming((name) => name)
        exported.push({
          assets: [...sprite.pages, ...(await linked.files())],
          files,
          filesNaming,
          problems: sprite.problems,
        })
      }
      return exported
    },
  }
}
