import { zip } from 'es-toolkit'
import { namesOf } from '../../base/collections'
import { fileNameFor } from '../../base/names'
import { formatJson } from '../../base/text/formatJson'
import { type OutputFile } from '../../host/host'
import type { MessageKey } from '../../messages/translate'
import type { SpriteData } from '../../runtime/spriteData'
import { withPlainPayloads } from '../../sprite/instances'
import type { Sprite } from '../../sprite/model'
import type { AssetNamer, DocumentExport, Exporter, PageNeeds } from '../format'
import { MapAssets } from '../maps/MapAssets'
import { nameConstants } from '../nameConstants'
import { namesByKind, spriteTypings } from '../typings'
import { leftOutPlay } from './leftOutPlay'
import { leftOutParts, withExportedNames } from './linkedParts'
import { packSprites, type PackedSprite } from './packSprites'

const OPTIONS = ['powerOfTwo', 'padding', 'extrusion', 'trim', 'sharedPages', 'types', 'runtime'] as const

/**
 * Writes `NAME.json` and its pages, and beside them what `describe` gives: an engine's own files for those pages.
 * `leftOut` is the warning where the engine has no adapter to play sounds, effects and attachments.
 */
export function spriteExporter(
  describe?: (sprite: PackedSprite) => OutputFile[],
  needs: PageNeeds = {},
  leftOut?: MessageKey,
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
          const named = (list: SpriteData['pages']): SpriteData['pages'] =>
            list.map((page) => ({ ...page, image: nameOf(page.image) }))
          const [pages, mirroredPages] = [named(sprite.data.pages), named(sprite.mirroredPages)]
          const { filePath, soundName } = linked.names(nameOf)
          const animations = withPlainPayloads(sprite.data.animations, filePath)
          const data = withExportedNames({ ...sprite.data, pages, animations }, soundName)
          const content = formatJson(data, ['pages', 'images', 'notifies', 'frames'])
          return [
            ...(settings.types
              ? [spriteTypings(document, data), ...nameConstants(data.name, namesByKind(data), settings.runtime)]
              : []),
            { name: `${fileNameFor(data.name)}.json`, content },
            ...(describe?.({ ...sprite, data, mirroredPages }) ?? []),
          ]
        }
        const files = filesNaming((name) => name)
        exported.push({
          assets: [...sprite.pages, ...(await linked.files())],
          files,
          filesNaming,
          problems: [
            ...sprite.problems,
            ...(leftOut ? [...leftOutParts(sprite, leftOut), ...leftOutPlay(sprite, 'onlyInJson')] : []),
          ],
        })
      }
      return exported
    },
  }
}
