import { zip } from 'es-toolkit'
import { namesOf } from '../../base/collections'
import { fileNameFor } from '../../base/names'
import type { Problem } from '../../base/problems'
import { formatJson } from '../../base/text/formatJson'
import { type OutputFile } from '../../host/host'
import type { SpriteData } from '../../runtime/spriteData'
import { withPlainPayloads } from '../../sprite/instances'
import type { Sprite } from '../../sprite/model'
import type { AssetNamer, DocumentExport, Exporter, ExportSettings, PageNeeds } from '../format'
import { MapAssets } from '../maps/MapAssets'
import { nameConstants } from '../nameConstants'
import { namesByKind, spriteTypings } from '../typings'
import { leftOutPlay } from './leftOutPlay'
import { leftOutParts, withExportedNames } from './linkedParts'
import { packSprites, type PackedSprite } from './packSprites'

const OPTIONS = ['powerOfTwo', 'padding', 'extrusion', 'trim', 'sharedPages', 'types', 'runtime'] as const

/** What an engine's own file has no place for, and only our JSON beside it has. */
export function leftToJson(sprite: PackedSprite): Problem[] {
  return [...leftOutParts(sprite, 'effects.onlyInJson'), ...leftOutPlay(sprite, 'onlyInJson')]
}

/**
 * Writes `NAME.json` and its pages, and beside them what `describe` gives: an engine's own files for those pages.
 * `leftOut` warns of what the engine has no adapter to play.
 */
export function spriteExporter(
  describe?: (sprite: PackedSprite, settings: ExportSettings) => OutputFile[],
  needs: PageNeeds = {},
  leftOut?: (sprite: PackedSprite, settings: ExportSettings) => Problem[],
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
            ...(describe?.({ ...sprite, data, mirroredPages }, settings) ?? []),
          ]
        }
        const files = filesNaming((name) => name)
        exported.push({
          assets: [...sprite.pages, ...(await linked.files())],
          files,
          filesNaming,
          problems: [...sprite.problems, ...(leftOut?.(sprite, settings) ?? [])],
        })
      }
      return exported
    },
  }
}
