import { LAYER_COLLISIONS } from '#shared/base/collisionAnswers'
import { withTargets } from '#shared/document/exportTarget'
import { overruleBehavior, withDoorTarget } from '#shared/map/behaviors'
import { collisionCode, makeCell } from '#shared/map/cell'
import * as create from '#shared/map/create'
import * as blocks from '#shared/map/edits/blocks'
import * as clipboard from '#shared/map/edits/clipboard'
import { withStagger } from '#shared/map/edits/grid'
import { patternInk, randomInk } from '#shared/map/edits/inks'
import * as layers from '#shared/map/edits/layers'
import * as geometry from '#shared/map/edits/objectGeometry'
import * as objects from '#shared/map/edits/objects'
import * as paint from '#shared/map/edits/paint'
import { paintTerrain, spotsOfCells } from '#shared/map/edits/paintTerrain'
import * as player from '#shared/map/edits/player'
import { refitTerrains } from '#shared/map/edits/refitTerrains'
import * as regions from '#shared/map/edits/regions'
import { resizeMap } from '#shared/map/edits/resize'
import * as ruled from '#shared/map/edits/ruleLayers'
import * as stamps from '#shared/map/edits/stamps'
import * as tilesets from '#shared/map/edits/tilesets'
import { changeToPreset, PRESET_NAMES } from '#shared/map/feel'
import { gridOfMap, groundOf } from '#shared/map/gridGeometry'
import { allLayers, allObjects } from '#shared/map/layers'
import { OBJECT_COLLISIONS, type GameMap, type SizedImage } from '#shared/map/model'
import { ruleLayersOf } from '#shared/map/ruleLayers'
import { tileKeys } from '#shared/map/tiles'
import { isStaggered } from '#shared/runtime/projection'
import { NO_TYPES } from '#shared/types/model'
import type { Dice } from './dice'
import { annotated, anyKind, tilesetEdits } from './tilesetEdits'
import { anyBehavior } from './typesEdits'

interface Disk {
  folder: string
  image: SizedImage
  sprite: string
}

/** The edits that the editor could offer now, by name. `earlier` is a revision to paste from. */
export function mapEdits(dice: Dice, m: GameMap, earlier: GameMap, disk: Disk) {
  const test = dice.pick(m.tests ?? [])?.id ?? ''
  const trial = {
    kind: 'drop',
    ...dice.point(),
    vx: 0,
    vy: 0,
    frameMs: 16,
    ...dice.maybe({ items: [dice.name()], used: [{ object: dice.id() }], roomTicks: 7 }),
  }
  return {
    annotateMap: () => annotated(dice, m),
    resizeMap: () => resizeMap(m, { ...dice.point(6), width: dice.int(1, 40), height: dice.int(1, 40) }),
    ...(isStaggered(m) && {
      withStagger: () => ({ ...m, ...withStagger(gridOfMap(m), dice.pick(['x', 'y']), dice.pick(['odd', 'even'])) }),
    }),
    withTargets: () => withTargets(m, dice.targets(disk.folder)),
    setSpawn: () => objects.setSpawn(m, dice.maybe(dice.point())),
    setBodySetting: () =>
      player.setBodySetting(m, dice.pick(['gravity', 'width', 'airJumps']), dice.maybe(dice.int(1, 99))),
    choosePreset: () => player.changeBody(m, changeToPreset(m, dice.pick(PRESET_NAMES), m.body)),
    fitBodyToTiles: () => player.fitBodyToTiles(m),
    setPlayerSprite: () => player.setPlayerSprite(m, dice.maybe(disk.sprite)),
    changePlayer: () => player.changePlayer(m, { animations: { run: dice.pick([null, undefined, dice.name()]) } }),
    rebindKey: () => player.rebindKey(m, 'KeyJ', 'KeyK'),
    addLandingTest: () => player.addLandingTest(m, { id: dice.id(), name: '', ends: dice.point(), withinPx: 1, trial }),
    setLandingTest: () =>
      player.setLandingTest(m, test, {
        name: dice.name(),
        endsIn: dice.maybe(dice.id()),
        endsWith: dice.maybe([dice.name()]),
      }),
    removeLandingTest: () => player.removeLandingTest(m, test),
    ...tilesetListEdits(dice, m, disk),
    ...layerEdits(dice, m),
    ...paintEdits(dice, m, earlier),
    ...valueEdits(dice, m, earlier),
    ...objectEdits(dice, m, earlier),
    ...blockEdits(dice, m, earlier),
  }
}

function tilesetListEdits(dice: Dice, m: GameMap, { folder, image }: Disk) {
  const [use, fresh] = [dice.pick(m.tilesets), create.createTileset(image, { tileWidth: 2, tileHeight: 2 })]
  return {
    addTileset: () => tilesets.addTileset(m, dice.flag() ? fresh : create.createCollection(dice.name(), [image])),
    ...(use && {
      removeTileset: () => tilesets.removeTileset(m, use.id),
      moveTileset: () => tilesets.moveTileset(m, use.id, dice.int(0, m.tilesets.length - 1)),
      replaceTileset: () => tilesets.replaceTileset(m, use.id, fresh),
      shareTileset: () => tilesets.shareTileset(m, use.id, `${folder}/${dice.id()}.tileset.json`),
      embedTileset: () => tilesets.embedTileset(m, use.id),
      updateTileset: () =>
        tilesets.updateTileset(m, use.id, dice.pick(Object.values(tilesetEdits(dice, use.tileset, image)))),
    }),
  }
}

function layerEdits(dice: Dice, m: GameMap) {
  const [all, named] = [allLayers(m), { id: dice.id(), name: dice.name() }]
  const layer = dice.pick(all)
  const place = layers.placeAbove(m, dice.pick(all)?.id)
  return {
    addTileLayer: () => layers.addLayer(m, create.createTileLayer(named), place),
    addObjectLayer: () => layers.addLayer(m, create.createObjectLayer(named), place),
    addImageLayer: () => layers.addLayer(m, create.createImageLayer(named), place),
    ...(layer && {
      removeLayer: () => layers.removeLayer(m, layer.id),
      setLayer: () =>
        layers.setLayer(m, layer.id, { name: dice.name(), opacity: 1 / dice.int(1, 4), offset: dice.point() }),
      ...(layer.kind === 'tiles' && {
        setLayerCollision: () => layers.setLayer(m, layer.id, { actsAs: dice.pick([undefined, ...LAYER_COLLISIONS]) }),
      }),
      annotateLayer: () => layers.setLayer(m, layer.id, { properties: annotated(dice, layer).properties }),
      toggleOtherLayers: () => layers.toggleOtherLayers(m, layer.id),
      moveLayer: () => layers.moveLayer(m, layer.id, place),
      stepLayer: () => layers.stepLayer(m, layer.id, dice.pick(['up', 'down'])),
      groupLayers: () => layers.groupLayers(m, dice.ids(all), create.createGroupLayer(named)),
      ungroupLayer: () => layers.ungroupLayer(m, layer.id),
      duplicateLayer: () => layers.duplicateLayer(m, layer.id, named.id),
    }),
  }
}

function paintEdits(dice: Dice, m: GameMap, earlier: GameMap) {
  const surfaceOf = (map) =>
    dice.pick([paint.COLLISION, ...allLayers(map).flatMap((l) => (l.kind === 'tiles' ? l.id : []))])
  const [surface, use] = [surfaceOf(m), dice.pick(m.tilesets)]
  const stamp =
    surface === paint.COLLISION
      ? stamps.singleStamp(collisionCode(anyKind(dice)), 'collision')
      : use && tileKeys(use.tileset).length > 0
        ? stamps.stampFromTiles(use, tileKeys(use.tileset).slice(0, dice.int(1, 6)))
        : stamps.singleStamp(0)
  const set = dice.pick(use?.tileset.terrainSets ?? [])
  const line = regions.lineCells(dice.point(12), dice.point(12))
  const flood = () => regions.floodRegion(paint.cellsOf(m, surface), m.bounds, m.bounds)
  return {
    paintStamp: () =>
      paint.paintStamp(m, surface, stamps.rotateStamp(stamps.flipStamp(stamp, dice.pick(['x', 'y']))), line),
    paintRectangle: () =>
      paint.paintRegion(m, surface, regions.regionOfRect(dice.rect(40)), patternInk(stamp, line[0])),
    fill: () => paint.paintRegion(m, surface, flood(), randomInk(m, stamp, dice.int(0, 99))),
    eraseArea: () => refitTerrains(m, paint.eraseArea(m, surface, dice.rect()), surface),
    pasteCells() {
      const pasted = clipboard.adoptCells(m, clipboard.copyCells(earlier, surfaceOf(earlier), earlier.bounds))
      return paint.paintStamp(pasted.map, surface, pasted.stamp, [dice.point(6)])
    },
    ...(set &&
      surface !== paint.COLLISION && {
        paintTerrain() {
          const brush = { tileset: use.id, set: set.id, terrain: dice.int(0, set.terrains.length), seed: 1 }
          return paintTerrain(m, surface, brush, spotsOfCells(set.kind, line))
        },
      }),
  }
}

function valueEdits(dice: Dice, m: GameMap, earlier: GameMap) {
  const [use, id] = [dice.pick(m.tilesets), dice.pick(ruleLayersOf(m))?.id]
  const addRuleLayer = () => ruled.addRuleLayer(m, { id: dice.id(), name: dice.name() }, use?.id)
  if (!id) return { addRuleLayer }
  const [value, region] = [dice.pick(ruled.valuesOf(m, id)), regions.regionOfRect(dice.rect(6))]
  const copied = dice.pick(ruleLayersOf(earlier))?.id ?? ''
  return {
    addRuleLayer,
    addValue: () => ruled.addValue(m, id, { id: dice.id(), name: dice.name(), color: '#336699' }),
    setSource: () => ruled.setSource(m, id, dice.maybe(dice.pick(ruled.possibleSources(m, id))?.id)),
    setCellSize: () => ruled.setCellSize(m, id, m.tileWidth * dice.int(1, 2)),
    pin: () => paint.paintRegion(m, paint.pinsOf(id), region, dice.pick([0, 1, makeCell(use.slot, 0)])),
    pasteValues() {
      const pasted = clipboard.adoptCells(m, clipboard.copyCells(earlier, copied, earlier.bounds), id)
      return paint.paintStamp(pasted.map, id, pasted.stamp, [dice.point(6)])
    },
    ...(value && {
      paintValues: () => paint.paintRegion(m, id, region, value.number),
      setValue: () => ruled.setValue(m, id, value.id, { collision: anyKind(dice), group: dice.name() }),
      removeValue: () => ruled.removeValue(m, id, value.id),
    }),
  }
}

function blockEdits(dice: Dice, m: GameMap, earlier: GameMap) {
  const [area, to] = [dice.rect(), groundOf(m).toPixels(dice.point())]
  function blockIn(map: GameMap) {
    const box = groundOf(map).boundsOf(area)
    return blocks.pickBlock(map, box, blocks.objectsWithin(map, box), NO_TYPES)
  }
  const changing = (change) => () => blocks.putBlock(blocks.liftBlock(m, blockIn(m)), change(blockIn(m)))
  return {
    moveBlock: changing((block) => blocks.moveBlock(block, to)),
    turnBlock: changing((block) => blocks.turnBlock(m, block, dice.pick(['x', 'y', 'clockwise']))),
    pasteBlock() {
      const { map, block } = blocks.adoptBlock(m, blockIn(earlier))
      return blocks.putBlock(map, blocks.moveBlock(block, to))
    },
  }
}

function objectEdits(dice: Dice, m: GameMap, earlier: GameMap) {
  const layer = dice.pick(allLayers(m).filter(({ kind }) => kind === 'objects'))?.id
  if (!layer) return {}
  const [ids, at] = [dice.ids(allObjects(m)).slice(0, 4), dice.point()]
  const each = (change) => () => objects.updateObjects(m, ids, change)
  const points = [dice.point(), dice.point(), dice.point(), dice.point()]
  const shape = dice.pick([{ kind: 'ellipse' }, { kind: 'polygon', points }, { kind: 'text', text: dice.name() }])
  const box = { ...at, rotation: dice.int(0, 359), box: dice.rect() }
  return {
    addObjects: () => objects.addObjects(m, layer, [create.createObject({ ...dice.rect(), shape })]),
    removeObjects: () => objects.removeObjects(m, ids.slice(0, 2)),
    setObjects: () => objects.setObjects(m, ids, { name: dice.name(), type: dice.maybe(dice.name()) }),
    setObjectCollision: () => objects.setObjects(m, ids, { collision: dice.maybe(dice.pick(OBJECT_COLLISIONS)) }),
    setBehavior: () => objects.setObjects(m, ids, { behavior: dice.maybe(anyBehavior(dice)) }),
    overruleBehavior: each((object) =>
      overruleBehavior(object, NO_TYPES, { height: dice.int(0, 99), needs: dice.name() }),
    ),
    setDoorTarget: each((object) => withDoorTarget(object, dice.maybe({ value: dice.pick(allObjects(m)).id }))),
    moveObjects: () => objects.moveObjects(m, ids, at),
    reorderObjects: () => objects.reorderObjects(m, ids, dice.pick(['front', 'back', 'forward', 'backward'])),
    moveObjectsToLayer: () => objects.moveObjectsToLayer(m, ids, layer),
    duplicateObjects: () => clipboard.duplicateObjects(m, ids, at).map,
    pasteObjects: () =>
      clipboard.pasteObjects(m, layer, clipboard.copyObjects(earlier, dice.ids(allObjects(earlier))), at).map,
    annotateObjects: each((object) => annotated(dice, object)),
    rotateObject: each((object) => geometry.rotateObject(m, object, at, box.rotation)),
    flipObject: each((object) => geometry.flipObject(m, object, dice.pick(['x', 'y']), at)),
    stretchObject: each((object) => geometry.stretchObject(m, object, box, dice.rect())),
    resizeObject: each((object) => geometry.resizeObject(m, object, { width: dice.int(0, 30) })),
    placeCorner: each((object) => geometry.placeCorner(m, object, 1, at, dice.flag())),
    removeCorner: each((object) => geometry.removeCorner(object, 0)),
  }
}
