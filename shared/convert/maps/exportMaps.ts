import { fileNameFor } from '../../base/names'
import { InputError, warning, type Problem, type Progress } from '../../base/problems'
import { formatJson } from '../../base/text/formatJson'
import type { Host, OutputFile } from '../../host/host'
import { distinctCells } from '../../map/bulkCells'
import { makeCell, type Cell } from '../../map/cell'
import { compileMap } from '../../map/compile/compile'
import { compileWorld } from '../../map/compile/compileWorld'
import { gidEncoder, numberTilesets } from '../../map/gids'
import { allLayers } from '../../map/layers'
import type { GameMap, Layer } from '../../map/model'
import { ruleSetOf, tilesetOfLayer } from '../../map/ruleLayers'
import type { NamedDocument } from '../../project/documents'
import type { AssetNamer, DocumentExport, Exporter } from '../format'
import { Notes } from '../notes'
import { mapTypings } from '../typings'
import { MapAssets, type MapNames } from './MapAssets'

const ONE_A_LINE = ['collision', 'objects', 'tiles', 'chunks']

/** Over all of a file's layers. Much more would pass the longest string that a game could parse. */
const MAX_CELLS_IN_FILE = 6 * 4096 ** 2

/** One format's files for a map. What it cannot carry goes into `notes`. */
type DescribeMap = (document: NamedDocument<GameMap>, names: MapNames, notes: Notes) => OutputFile[]

/** Writes `NAME.json`, and the engine's files if there is one. With `chunk`, it is the index of those in `NAME.chunks/`. */
export function mapExporter(engine?: DescribeMap): Exporter<GameMap> {
  return {
    options: ['chunk', 'types', 'runtime'],
    export: (documents, host, { chunk, types }) =>
      exportMaps(documents, host, '.json', (document, names, notes) => [
        ...(types ? mapTypings(document) : []),
        ...ourFiles(document, names, host.progress, chunk),
        ...(engine?.(document, names, notes) ?? []),
      ]),
  }
}

/** Each map's files, with the assets that they name. `ending` is that of the file which stands for a map. */
export async function exportMaps(
  documents: NamedDocument<GameMap>[],
  host: Host,
  ending: string,
  describe: DescribeMap,
): Promise<DocumentExport[]> {
  const assets = new MapAssets(host, ending)
  const exported: DocumentExport[] = []
  for (const document of documents) {
    const [list, notes] = [await assets.listFor(document), new Notes(document.file ?? document.name)]
    const filesNaming = (nameOf: AssetNamer): OutputFile[] => describe(document, list.names(nameOf), notes)
    const files = filesNaming((name) => name)
    const problems = [...lostTileWarnings(document), ...notes.problems()]
    exported.push({ assets: await list.files(), files, filesNaming, problems })
  }
  return exported
}

function ourFiles(document: NamedDocument<GameMap>, names: MapNames, progress: Progress, chunk?: number): OutputFile[] {
  const { name, file, content: map } = document
  refuseHugeFile(map, chunk, file ?? name)
  const chunks: OutputFile[] = []
  const data =
    chunk === undefined
      ? compileMap(map, name, names)
      : compileWorld(map, name, chunk, names, (part, { x, y }, total) => {
          const path = `${fileNameFor(name)}.chunks/${x}_${y}.json`
          progress(chunks.push({ name: path, content: formatJson(part, ONE_A_LINE) }), total)
          return path
        })
  return [...chunks, { name: `${fileNameFor(name)}.json`, content: formatJson(data, ONE_A_LINE) }]
}

/** Tiles that are used but no longer in their tileset stay in the document, and are left out of an export. */
export function lostTileWarnings({ name, file, content: map }: NamedDocument<GameMap>): Problem[] {
  const gidOf = gidEncoder(numberTilesets(map.tilesets))
  const isLost = (cell: number): boolean => cell !== 0 && gidOf(cell) === 0
  return allLayers(map)
    .filter((layer) => cellsNamedBy(map, layer).some(isLost))
    .map((layer) => warning(file ?? name, 'tileset.docLostTiles', { layer: layer.name }))
}

function cellsNamedBy(map: GameMap, layer: Layer): Cell[] {
  if (layer.kind === 'tiles') return [...distinctCells(layer.cells)]
  if (layer.kind === 'objects') return layer.objects.flatMap(({ shape }) => (shape.kind === 'tile' ? shape.cell : []))
  if (layer.kind !== 'rules') return []
  const [slot, groups] = [tilesetOfLayer(map, layer)?.slot ?? 0, ruleSetOf(map, layer)?.groups ?? []]
  const keys = groups.flatMap(({ rules }) => rules.flatMap(({ choices }) => choices.flat()))
  return [
    ...keys.map((key) => makeCell(slot, key)),
    ...(layer.pins ?? []).flatMap(({ tiles }) => tiles.map(({ cell }) => cell)),
  ]
}

function refuseHugeFile(map: GameMap, chunk = Infinity, file: string): void {
  const grids = 1 + allLayers(map).filter(({ kind }) => kind === 'tiles' || kind === 'rules').length
  const [width, height] = [Math.min(map.bounds.width, chunk), Math.min(map.bounds.height, chunk)]
  if (grids * width * height > MAX_CELLS_IN_FILE) throw new InputError(file, 'tileset.docTooLarge', { width, height })
}
