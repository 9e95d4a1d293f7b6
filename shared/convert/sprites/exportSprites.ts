import { compareNaturally, fileNameFor } from '../../base/names'
import { formatJson } from '../../base/text/formatJson'
import { SIGNATURE, type OutputFile } from '../../host/host'
import type { SpriteData, SpriteNames } from '../../runtime/spriteData'
import type { Sprite } from '../../sprite/model'
import type { AssetNamer, Exporter, PageNeeds } from '../format'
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

/** `NAME.d.ts`. It imports nothing, and a user's text is in it only as string literals. */
function nameTypesFile(sprite: SpriteData): OutputFile {
  const kinds = Object.entries(namedIn(sprite)).map(([kind, items]) => {
    return { kind, type: `${kind.charAt(0).toUpperCase()}${kind.slice(1)}Name`, union: unionOf(items) }
  })
  const lines = [
    `// ${SIGNATURE} The next export replaces it.`,
    '',
    ...kinds.map(({ type, union }) => `export type ${type} =${union}\n`),
    '/** For `new Animator<Names>(json)`. */',
    'export default interface Names {',
    ...kinds.map(({ kind, type }) => `  ${kind}: ${type}`),
    '}\n',
  ]
  return { name: `${fileNameFor(sprite.name)}.d.ts`, content: lines.join('\n') }
}

function namedIn({ animations }: SpriteData): Record<keyof SpriteNames, { name: string }[]> {
  const directions = animations.flatMap((animation) => animation.directions)
  const notifies = animations.flatMap((animation) => animation.notifies)
  const poses = directions.flatMap(({ frames }) => frames)
  return {
    animation: animations,
    direction: directions,
    notify: notifies.filter(({ lastFrame }) => lastFrame === undefined),
    range: notifies.filter(({ lastFrame }) => lastFrame !== undefined),
    socket: poses.flatMap(({ sockets = [] }) => sockets),
    box: poses.flatMap(({ boxes = [] }) => boxes),
  }
}

function unionOf(items: { name: string }[]): string {
  const names = [...new Set(items.map(({ name }) => name))].sort(compareNaturally)
  return names.map((name) => `\n  | ${literal(name)}`).join('') || ' never'
}

/** Older parsers end a line at the two separators that JSON leaves bare. */
function literal(text: string): string {
  return JSON.stringify(text).replaceAll('\u2028', '\\u2028').replaceAll('\u2029', '\\u2029')
}
