import { dirname } from 'pathe'
import { fileNameFor } from '../../base/names'
import { InputError, warning, type Problem } from '../../base/problems'
import { formatJson } from '../../base/text/formatJson'
import type { Host, OutputFile } from '../../host/host'
import { distinctCells } from '../../map/bulkCells'
import { compileMap, type CompileOptions } from '../../map/compile/compile'
import { compileWorld } from '../../map/compile/compileWorld'
import { gidEncoder, numberTilesets } from '../../map/gids'
import { allLayers } from '../../map/layers'
import type { GameMap } from '../../map/model'
import { folderOfMap } from '../../map/references'
import type { NamedDocument } from '../../project/documents'
import { readConfig } from '../../project/workspace/readConfig'
import type { Exported, Exporter } from '../format'
import { MapImages } from './mapImages'
import { currentMap } from './refreshMap'

const ONE_A_LINE = ['collision', 'objects', 'tiles', 'chunks']

/** Over all of a file's layers. Much more would pass the longest string that a game could parse. */
const MAX_CELLS_IN_FILE = 6 * 4096 ** 2

/** An engine's own description of a map, which goes beside ours and shares its images. */
export type MapFormat = (document: NamedDocument<GameMap>, images: MapImages) => Exported

/** Writes `NAME.json` and its images; with `chunk`, that file is the index of those in `NAME.chunks/`. */
export function mapExporter(engine?: MapFormat): Exporter<GameMap> {
  return async (documents, host, { chunk }) => {
    const images = new MapImages(host)
    const files: OutputFile[] = []
    const problems: Problem[] = []
    for (const document of documents) {
      const { name, file } = document
      const map = await currentMap(document, host)
      refuseHugeFile(map, chunk, file ?? name)
      const options: CompileOptions = {
        body: file === null ? undefined : await workspaceBody(dirname(file), host),
        folder: folderOfMap(map, file),
        imageName: (source) => images.nameOf(source),
      }
      let stored = 0
      const data =
        chunk === undefined
          ? compileMap(map, name, options)
          : compileWorld(map, name, chunk, options, (part, { x, y }, total) => {
              const path = `${fileNameFor(name)}.chunks/${x}_${y}.json`
              files.push({ name: path, content: formatJson(part, ONE_A_LINE) })
              host.progress(++stored, total)
              return path
            })
      files.push({ name: `${fileNameFor(name)}.json`, content: formatJson(data, ONE_A_LINE) })
      const current = { ...document, content: map }
      const described = engine?.(current, images) ?? { files: [], problems: [] }
      files.push(...described.files)
      problems.push(...lostTileWarnings(current), ...described.problems)
    }
    return { files: [...(await images.files()), ...files], problems }
  }
}

export const exportMaps = mapExporter()

/** Tiles that are used but no longer in their tileset stay in the document, and are left out of an export. */
export function lostTileWarnings({ name, file, content: map }: NamedDocument<GameMap>): Problem[] {
  const gidOf = gidEncoder(numberTilesets(map.tilesets))
  const isLost = (cell: number): boolean => cell !== 0 && gidOf(cell) === 0
  return allLayers(map)
    .filter((layer) =>
      layer.kind === 'tiles'
        ? [...distinctCells(layer.cells)].some(isLost)
        : layer.kind === 'objects' && layer.objects.some(({ shape }) => shape.kind === 'tile' && isLost(shape.cell)),
    )
    .map((layer) => warning(file ?? name, 'tileset.docLostTiles', { layer: layer.name }))
}

function refuseHugeFile(map: GameMap, chunk = Infinity, file: string): void {
  const grids = 1 + allLayers(map).filter(({ kind }) => kind === 'tiles').length
  const [width, height] = [Math.min(map.bounds.width, chunk), Math.min(map.bounds.height, chunk)]
  if (grids * width * height > MAX_CELLS_IN_FILE) throw new InputError(file, 'tileset.docTooLarge', { width, height })
}

async function workspaceBody(folder: string, host: Host): Promise<CompileOptions['body']> {
  const config = await readConfig(folder, host)
  if (config) return config.body
  return dirname(folder) === folder ? undefined : workspaceBody(dirname(folder), host)
}
