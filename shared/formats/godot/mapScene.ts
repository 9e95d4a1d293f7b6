import { memoize, partition } from 'es-toolkit'
import { imageArea } from '../../adapters/imageArea'
import { fileNameFor, findNamed } from '../../base/names'
import type { DocumentToExport } from '../../convert/format'
import type { MapNames } from '../../convert/maps/MapAssets'
import type { Notes } from '../../convert/notes'
import { namedClips } from '../../convert/sprites/flatten'
import type { OutputFile } from '../../host/host'
import { compileExtent } from '../../map/compile/compile'
import { compileAnnotations } from '../../map/compile/compileParts'
import { pictureArea, placedLayers, type PlacedLayer } from '../../map/drawing/placedLayers'
import type { GameMap, ImageLayer } from '../../map/model'
import { project } from '../../runtime/projection'
import { compileSprite, spriteDataOf } from '../../sprite/compile'
import { ArtTiles } from './ArtTiles'
import { SceneCells } from './SceneCells'
import { addCollisionLayer, COLLISION_NODE } from './collisionLayer'
import type { MapWriter } from './MapWriter'
import { addObjects } from './objects'
import { metadata, NEAREST_FILTER, Scene, type Properties } from './Scene'
import { PARALLAX_SCRIPT } from './scripts'
import { TileSetGrid } from './TileSetGrid'
import { addTileLayer } from './tileLayers'
import { color, rect2, string, vector2 } from './values'

const REPEAT_ENABLED = 2

/** Writes `NAME.tscn`, beside ours. */
export function mapScene(
  document: DocumentToExport<GameMap>,
  names: MapNames,
  notes: Notes,
  chunk: number | undefined,
): OutputFile[] {
  const { name, content: map } = document
  const scene = new Scene(name, {
    texture_filter: NEAREST_FILTER,
    ...metadata(name, compileAnnotations(map, names.filePath)),
    'metadata/rect': rect2(pictureArea(map)),
    'metadata/spawn': map.spawn && vector2(project(map, map.spawn)),
    'metadata/background': map.background && color(map.background),
  })
  const grid = new TileSetGrid(map)
  const [art, cells] = [new ArtTiles(scene, grid, document, names, notes), new SceneCells(grid, notes, chunk)]
  const writer = { map, scene, grid, art, cells, names, notes, clipOf: clipFinder(document) }

  const collision = scene.pathFor('.', COLLISION_NODE)
  const layers = placedLayers(map)
  // Of two layers with one name, that with tiles keeps it.
  const tilesFirst = partition(layers, ({ layer }) => layer.kind === 'tiles' || layer.kind === 'rules').flat()
  const nodeNames = new Map(tilesFirst.map((placed) => [placed, scene.pathFor('.', placed.layer.name)]))
  for (const placed of layers) addLayer(writer, placed, nodeNames.get(placed) ?? '')
  addCollisionLayer(writer, collision)
  return [...cells.finish(scene, name), { name: `${fileNameFor(name)}.tscn`, content: scene.text() }]
}

function addLayer(writer: MapWriter, placed: PlacedLayer, name: string): void {
  const { scene, names } = writer
  const { layer, offset, visible, opacity, tint, parallax } = placed
  const drifts = parallax.x !== 1 || parallax.y !== 1
  const path = drifts ? scene.pathFor(addParallax(writer, placed), name) : name
  const looks = {
    unique_name_in_owner: 'true',
    visible: !visible && 'false',
    modulate: (tint !== undefined || opacity !== 1) && color(tint ?? '#ffffff', opacity),
    position: vector2(offset),
    ...metadata(layer.name, compileAnnotations(layer, names.filePath)),
    'metadata/blend_mode': layer.blendMode && string(layer.blendMode),
    'metadata/is_background': layer.isBackground && 'true',
  }
  if (layer.kind === 'tiles' || layer.kind === 'rules') addTileLayer(writer, layer, path, offset, looks)
  else if (layer.kind === 'image') scene.add(path, 'type="Sprite2D"', { ...looks, ...imageOf(writer, layer) })
  else {
    scene.add(path, 'type="Node2D"', { ...looks, y_sort_enabled: layer.drawOrder === 'topdown' && 'true' })
    addObjects(writer, layer, path)
  }
}

function addParallax({ map, scene }: MapWriter, { layer, parallax }: PlacedLayer): string {
  const { x, y } = map.parallaxOrigin ?? { x: 0, y: 0 }
  return scene.addChild('.', `${layer.name} Parallax`, 'Parallax2D', {
    scroll_scale: vector2(parallax),
    scroll_offset: vector2({ x: (parallax.x - 1) * x, y: (parallax.y - 1) * y }),
    script: scene.script(PARALLAX_SCRIPT),
  })
}

function imageOf({ map, scene, names }: MapWriter, { image, repeatX, repeatY }: ImageLayer): Properties {
  if (!image) return {}
  const whole = { texture: scene.file('Texture2D', names.imageName(image)), centered: 'false' }
  if (!repeatX && !repeatY) return whole
  const area = imageArea(compileExtent(map, map.bounds), { ...image, repeatX, repeatY })
  const region = { region_enabled: 'true', region_rect: rect2({ ...area, x: 0, y: 0 }) }
  return { ...whole, texture_repeat: String(REPEAT_ENABLED), offset: vector2(area), ...region }
}

function clipFinder({ sprites }: DocumentToExport): MapWriter['clipOf'] {
  const clipsOf = memoize((file: string) => {
    const sprite = sprites?.get(file)
    return sprite ? namedClips(spriteDataOf(compileSprite(sprite), file).animations) : []
  })
  return (file, name = '') => {
    const clips = clipsOf(file)
    const animation = findNamed(
      clips.map((clip) => clip.animation),
      name,
    )
    return (clips.find((clip) => clip.animation === animation) ?? clips[0])?.name
  }
}
