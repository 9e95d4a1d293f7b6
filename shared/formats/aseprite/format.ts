import { isEqual, union, uniqWith } from 'es-toolkit'
import { listOfNames, nameAllocator, stemOf } from '../../base/names'
import { InputError, warning, type Problem } from '../../base/problems'
import { BLEND_MODES } from '../../imaging/blend'
import type { AsepriteFile, FileLayer } from '../../codecs/aseprite/file'
import { layerEntries, missingLayers, withLayers, type LayerEntry } from '../../codecs/aseprite/layers'
import { isAseprite, parseAseprite } from '../../codecs/aseprite/parse'
import { renderAseprite } from '../../codecs/aseprite/render'
import { importedFrom, type Format, type Imported, type Importer } from '../../convert/format'
import type { LinkOptions } from '../../convert/grouping/known'
import { linkFrames } from '../../convert/linkFrames'
import { importIfSheet } from '../../convert/sheets/importSheet'
import { leftToJson, spriteExporter } from '../../convert/sprites/exportSprites'
import { animationsOf, spritePivotOf } from '../../convert/timeline/animations'
import type { Host } from '../../host/host'
import type { LayerChoice } from '../../imaging/picture'
import type { ImportOptions } from '../../imaging/slicing/slicing'
import { createSprite } from '../../sprite/create'
import { boxLayersOf, type BoxLayer } from './boxLayers'
import { asepriteSprite } from './exporter'

export const asepriteImporter: Importer = {
  accepts: ({ bytes }) => isAseprite(bytes),

  async import({ path, bytes }, host, options: LinkOptions) {
    const file = parseAseprite(bytes, path)
    const { layers, splitsLayers, known } = options
    const entries = layerEntries(file)
    const [chosen, unwanted] = [missingLayers(layers?.only, entries), missingLayers(layers?.without, entries)]
    // The artist may well delete a layer that a linked sprite leaves out. In a new choice, the name is a slip.
    const [name] = known ? chosen : [...chosen, ...unwanted]
    if (name !== undefined) throw new InputError(path, 'import.aseNoLayer', { name, layers: listOfNames(entries) })
    if (options.cell && (layers || splitsLayers)) throw new InputError(path, 'import.aseLayersAndGrid')
    const boxLayers = boxLayersOf(file, host)
    const choice = known || options.cell ? layers : withoutHiddenBoxLayers(layers, boxLayers, entries)
    const { documents, problems } = await (splitsLayers
      ? importEachLayer(file, host, { ...options, layers: choice })
      : importChosen(file, host, { ...options, layers: choice }, boxLayers))
    const gone = unwanted.map((each) => warning(path, 'import.aseLeftOutGone', { name: each }))
    return { documents, problems: [...gone, ...problems] }
  },
}

/** So that a first import gets their boxes. One that the artist left in sight stays in the picture, as in Aseprite. */
function withoutHiddenBoxLayers(
  choice: LayerChoice | undefined,
  boxLayers: BoxLayer[],
  entries: LayerEntry[],
): LayerChoice | undefined {
  const hidden = boxLayers.flatMap(({ layer, path }) => (entries[layer.index]?.isShown ? [] : path))
  return choice?.only || hidden.length === 0 ? choice : { without: union(choice?.without ?? [], hidden) }
}

/** Of `boxLayers`, those that are left out by name give boxes. */
async function importChosen(
  whole: AsepriteFile,
  host: Host,
  options: ImportOptions,
  boxLayers: BoxLayer[] = [],
): Promise<Imported> {
  const file = withLayers(whole, options.layers)
  const used = boxLayers.filter(({ path }) => options.layers?.without?.includes(path))
  const givesBoxes = ({ index }: FileLayer): boolean => used.some(({ layer }) => layer.index === index)
  const { path } = file
  const pictures = renderAseprite(file, host)
  // Only when asked, since cutting it up gives up its tags and slices.
  const sheet = options.cell && (await importIfSheet(path, pictures, options))
  if (sheet) return sheet
  const { sources, slices } = await linkFrames(path, pictures, options, host)
  // A layer that is left out takes its notifies along. One that the artist hid may be there only for them.
  const [before, after] = [layerEntries(whole), layerEntries(file)]
  const layers = file.layers.filter(
    (layer) => after[layer.index]?.isShown || !before[layer.index]?.isShown || givesBoxes(layer),
  )
  const boxes = [...file.slices, ...used.flatMap((each) => each.slices)]
  const { animations, problems } = animationsOf({ ...file, layers, slices: boxes }, slices)
  const pivot = spritePivotOf(file)
  const content = createSprite({ sources, slices, animations, ...(pivot && { pivot }) })
  return importedFrom(path, content, [
    ...problems,
    ...leftOut({ ...file, layers: file.layers.filter((layer) => !givesBoxes(layer)) }),
  ])
}

/** They share the canvas and the pivot, so they line up when drawn in one place. */
async function importEachLayer(file: AsepriteFile, host: Host, options: ImportOptions): Promise<Imported> {
  const shown = layerEntries(withLayers(file, options.layers)).filter(({ isShown, isGroup }) => isShown && !isGroup)
  if (shown.length === 0) throw new InputError(file.path, 'import.aseNoLayerLeft')
  const unique = nameAllocator()
  const results: Imported[] = []
  for (const layer of new Set(shown.map(({ path }) => path))) {
    host.progress(results.length, shown.length)
    const { documents, problems } = await importChosen(file, host, { ...options, layers: { only: [layer] } })
    const name = unique(`${stemOf(file.path)}_${layer.replaceAll('/', '_')}`)
    results.push({ documents: documents.map((document) => ({ ...document, name })), problems })
  }
  const problems = uniqWith(
    results.flatMap((each) => each.problems),
    isEqual,
  )
  return { documents: results.flatMap((each) => each.documents), problems }
}

export const aseprite: Format = {
  name: 'aseprite',
  title: 'Aseprite JSON',
  importers: [asepriteImporter],
  exporters: { sprite: spriteExporter(asepriteSprite, { onePage: true, mirroredCopies: true }, leftToJson) },
  endings: ['.aseprite.json'],
}

function leftOut({ path, layers, slices, tilesets, hasSquarePixels }: AsepriteFile): Problem[] {
  const problems = hasSquarePixels ? [] : [warning(path, 'import.asePixelRatio')]
  for (const { name, visible, blendMode, tilesetId, userData } of layers) {
    const lacksTiles = tilesetId !== undefined && !tilesets.get(tilesetId)?.strip
    if (visible && lacksTiles) problems.push(warning(path, 'import.aseExternalTileset', { name }))
    if (visible && blendMode >= BLEND_MODES.length) problems.push(warning(path, 'import.aseBlendMode', { name }))
    if (userData) problems.push(warning(path, 'import.aseLayerData', { name }))
  }
  for (const { name, isNinePatch } of slices) {
    if (isNinePatch) problems.push(warning(path, 'import.aseNinePatch', { name }))
  }
  return problems
}
