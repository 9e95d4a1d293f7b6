import { fileNameFor } from '../../base/names'
import { InputError, type Progress } from '../../base/problems'
import { formatJson } from '../../base/text/formatJson'
import type { Host, OutputFile } from '../../host/host'
import { compileMap, type CompileOptions } from '../../map/compile/compile'
import { compileWorld } from '../../map/compile/compileWorld'
import { isSeenFromAbove } from '../../map/compile/feet'
import { allLayers } from '../../map/layers'
import type { GameMap } from '../../map/model'
import type { AssetNamer, DocumentExport, DocumentToExport, Exporter } from '../format'
import { Notes } from '../notes'
import { mapTypings } from '../typings'
import { exportable, lostTileWarnings } from './exportable'
import { MapAssets, type MapNames } from './MapAssets'

const ONE_A_LINE = ['collision', 'objects', 'tiles', 'chunks']

/** Over all of a file's layers. Much more would pass the longest string that a game could parse. */
const MAX_CELLS_IN_FILE = 6 * 4096 ** 2

/** One format's files for a map. What it cannot carry goes into `notes`. */
type DescribeMap = (names: MapNames, notes: Notes) => OutputFile[]

/** The same for an engine, whose files may be in chunks of that many cells a side, as ours then are. */
type DescribeForEngine = (
  document: DocumentToExport<GameMap>,
  names: MapNames,
  notes: Notes,
  chunk: number | undefined,
) => OutputFile[]

/** Writes `NAME.json`, and the engine's files if there is one. With `chunk`, it is the index of those in `NAME.chunks/`. */
export function mapExporter(engine?: DescribeForEngine): Exporter<GameMap> {
  return {
    options: ['chunk', 'types', 'runtime'],
    namesPlayer: true,
    export: (documents, host, { chunk, types }) =>
      exportMaps(documents, host, '.json', async (document, assets) => {
        // A playthrough, which alone draws the player, takes no map in chunks.
        const hasCovers = chunk === undefined && isSeenFromAbove(document.content)
        const topOf = hasCovers ? await assets.topFinder(document.content) : undefined
        return (names, notes) => [
          ...(types ? mapTypings(document) : []),
          ...ourFiles(document, { ...names, topOf }, host.progress, chunk),
          ...(engine?.(document, names, notes, chunk) ?? []),
        ]
      }),
  }
}

/** Each map's files, with the assets that they name. `ending` is that of the file which stands for a map. */
export async function exportMaps(
  documents: DocumentToExport<GameMap>[],
  host: Host,
  ending: string,
  describerOf: (document: DocumentToExport<GameMap>, assets: MapAssets) => DescribeMap | Promise<DescribeMap>,
): Promise<DocumentExport[]> {
  const assets = new MapAssets(host, ending)
  const exported: DocumentExport[] = []
  for (const original of documents) {
    const document = await exportable(original, host)
    const [list, notes] = [await assets.listFor(document), new Notes(document.file ?? document.name)]
    const describe = await describerOf(document, assets)
    const filesNaming = (nameOf: AssetNamer): OutputFile[] => describe(list.names(nameOf), notes)
    const files = filesNaming((name) => name)
    const problems = [...lostTileWarnings(document), ...notes.problems()]
    exported.push({ assets: await list.files(), files, filesNaming, problems })
  }
  return exported
}

function ourFiles(
  document: DocumentToExport<GameMap>,
  options: CompileOptions,
  progress: Progress,
  chunk?: number,
): OutputFile[] {
  const { name, file, content: map, player } = document
  refuseHugeFile(map, chunk, file ?? name)
  const chunks: OutputFile[] = []
  const data =
    chunk === undefined
      ? { ...compileMap(map, name, options), player }
      : compileWorld(map, name, chunk, options, (part, { x, y }, total) => {
          const path = `${fileNameFor(name)}.chunks/${x}_${y}.json`
          progress(chunks.push({ name: path, content: formatJson(part, ONE_A_LINE) }), total)
          return path
        })
  return [...chunks, { name: `${fileNameFor(name)}.json`, content: formatJson(data, ONE_A_LINE) }]
}

function refuseHugeFile(map: GameMap, chunk = Infinity, file: string): void {
  const grids = 1 + allLayers(map).filter(({ kind }) => kind === 'tiles' || kind === 'rules').length
  const [width, height] = [Math.min(map.bounds.width, chunk), Math.min(map.bounds.height, chunk)]
  if (grids * width * height > MAX_CELLS_IN_FILE) throw new InputError(file, 'tileset.docTooLarge', { width, height })
}
