import { DEFAULT_TEXT_PIXELS } from '../../adapters/styledText'
import { fileNameFor, stemOf } from '../../base/names'
import { labelOf } from '../../convert/notes'
import { keyOf, type Cell } from '../../map/cell'
import { compileAnnotations } from '../../map/compile/compileParts'
import { byDepth, objectBlit, objectBox } from '../../map/drawing/blits'
import type { MapObject, ObjectLayer, Shape, TextShape } from '../../map/model'
import { tilesetOf } from '../../map/tiles'
import { project } from '../../runtime/projection'
import { compileBehavior } from '../../types/behavior'
import { framesOf, placeInSheet } from './ArtTiles'
import type { MapWriter } from './MapWriter'
import { metadata, type Properties } from './Scene'
import { addStandIn } from './standIn'
import { array, color, dictionary, float, json, points, rect2, string, vector2 } from './values'

/** The name of the child that shows an object. */
const ART = 'Art'

const ALIGNMENTS = { left: 0, top: 0, center: 1, right: 2, bottom: 2, justify: 3 }
const WRAP_AT_WORDS = 2
const NEVER_TRANSLATE = 2

/** Each is a `Marker2D`, in the group that is named like its type. */
export function addObjects(writer: MapWriter, { objects, drawOrder }: ObjectLayer, parent: string): void {
  const { map, scene, names } = writer
  for (const object of drawOrder === 'topdown' ? objects.toSorted(byDepth(map)) : objects) {
    const { id, name, type, shape, rotation, visible, opacity = 1 } = object
    const behavior = compileBehavior(object.behavior)
    const groups = type ? ` groups=[${string(type)}]` : ''
    const path = scene.add(scene.pathFor(parent, name || type || 'Object'), `type="Marker2D"${groups}`, {
      visible: !visible && 'false',
      modulate: opacity !== 1 && color('#ffffff', opacity),
      position: vector2(project(map, object)),
      rotation: rotation !== 0 && float((rotation * Math.PI) / 180),
      'metadata/id': string(id),
      ...metadata(name, compileAnnotations(object, names.filePath)),
      'metadata/shape': string(shape.kind),
      'metadata/rect': rect2(objectBox(map, object)),
      'metadata/points': 'points' in shape && points(shape.points),
      'metadata/animation': shape.kind === 'sprite' && string(shape.animation ?? ''),
      'metadata/tags': object.tags && json(object.tags),
      'metadata/behavior': behavior && json(behavior),
    })
    if (shape.kind === 'tile') addTile(writer, object, shape.cell, path)
    else if (shape.kind === 'sprite') addSprite(writer, shape, path)
    else if (shape.kind === 'text') addText(writer, object, shape, path)
    else addStandIn(writer, object, path)
  }
}

function addTile({ map, scene, names }: MapWriter, object: MapObject, cell: Cell, parent: string): void {
  const tileset = tilesetOf(map, cell)?.tileset
  if (!tileset) return
  const atOrigin = { ...object, x: 0, y: 0, rotation: 0 }
  const frames = framesOf(tileset, keyOf(cell), (timeMs) => objectBlit(map, atOrigin, timeMs))
  const looks = frames.map(({ key, blit: { rect, transform } }) => {
    const inSheet = placeInSheet(tileset, key).rect
    const region = { ...rect, x: inSheet.x, y: inSheet.y + inSheet.height - rect.height }
    return { region_rect: rect2(region), transform: `Transform2D(${transform.join(', ')})` }
  })
  if (looks.length === 0) return
  const texture = scene.file('Texture2D', names.imageName(tileset))
  const sprite = scene.addChild(parent, ART, 'Sprite2D', {
    texture,
    centered: 'false',
    region_enabled: 'true',
    ...looks[0],
  })
  if (looks.length === 1) return

  // A collection's frames may differ in size, and each is fitted to the object's box.
  let endMs = 0
  const times = frames.map(({ durationMs }) => ((endMs += durationMs) - durationMs) / 1000)
  const track = (index: number, property: keyof (typeof looks)[number]): Properties => ({
    [`tracks/${index}/type`]: '"value"',
    [`tracks/${index}/path`]: `NodePath(".:${property}")`,
    [`tracks/${index}/keys`]: dictionary({
      times: `PackedFloat32Array(${times.join(', ')})`,
      update: '1',
      values: array(looks.map((look) => look[property])),
    }),
  })
  const animation = scene.resource('Animation', {
    length: float(endMs / 1000),
    loop_mode: frames.every(({ durationMs }) => durationMs > 0) && '1',
    ...track(0, 'region_rect'),
    ...track(1, 'transform'),
  })
  const library = scene.resource('AnimationLibrary', { _data: dictionary({ tile: animation }) })
  scene.addChild(sprite, 'Player', 'AnimationPlayer', { libraries: dictionary({ '': library }), autoplay: '"tile"' })
}

function addSprite(
  writer: MapWriter,
  { file, animation, flipX }: Extract<Shape, { kind: 'sprite' }>,
  parent: string,
): void {
  const clip = writer.clipOf(file, animation)
  if (clip === undefined) return
  writer.scene.addChild(parent, ART, 'AnimatedSprite2D', {
    sprite_frames: writer.scene.file('SpriteFrames', `${fileNameFor(stemOf(file))}.tres`),
    animation: `&${string(clip)}`,
    autoplay: string(clip),
    flip_h: flipX && 'true',
  })
}

function addText({ scene, notes }: MapWriter, object: MapObject, style: TextShape, parent: string): void {
  const { text, fontFamily, pixelSize = DEFAULT_TEXT_PIXELS, horizontalAlign = 'left', verticalAlign = 'top' } = style
  if (style.underline || style.strikeout) notes.add('engines.godotText', labelOf(object) || text)
  const font = scene.resource('SystemFont', {
    font_names: `PackedStringArray(${[fontFamily ?? [], 'sans-serif'].flat().map(string).join(', ')})`,
    font_italic: style.italic && 'true',
    font_weight: style.bold && '700',
  })
  const settings = {
    font,
    font_size: String(pixelSize),
    font_color: color(style.color ?? '#000000'),
    line_spacing: '0.0',
  }
  scene.addChild(parent, ART, 'Label', {
    auto_translate_mode: String(NEVER_TRANSLATE),
    clip_text: object.width > 0 && object.height > 0 && 'true',
    autowrap_mode: style.wrap && String(WRAP_AT_WORDS),
    offset_right: float(object.width),
    offset_bottom: float(object.height),
    text: string(text),
    label_settings: scene.resource('LabelSettings', settings),
    horizontal_alignment: String(ALIGNMENTS[horizontalAlign]),
    vertical_alignment: String(ALIGNMENTS[verticalAlign]),
  })
}
