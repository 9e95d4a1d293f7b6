import { basename } from 'pathe'
import { areaOf, plus, type Point, type Size } from '../../base/geometry'
import { derivedId } from '../../base/ids'
import { checkLimit } from '../../base/limits'
import { InputError } from '../../base/problems'
import type { Reading } from '../../convert/maps/reading'
import { guessHazards } from '../../convert/tiled/collision/guess'
import { guessSpawn } from '../../convert/tiled/collision/spawn'
import { GridWriter } from '../../map/cellGrid'
import type { CellGrid } from '../../map/chunks'
import { createMap, createObject, createObjectLayer, createRuleLayer, createTileLayer } from '../../map/create'
import { geometryOf } from '../../map/gridGeometry'
import { seeingDefaults } from '../../map/seeingDefaults'
import { mapLayers } from '../../map/layers'
import {
  MAX_MAP_SIDE,
  type GameMap,
  type Layer,
  type LayerBase,
  type MapObject,
  type MapTileset,
} from '../../map/model'
import type { JsonValue } from '../../runtime/spriteData'
import type { ProjectTypes } from '../../types/model'
import { backgroundOf, collectionOf } from './background'
import { annotationsOf, type FieldContext } from './fields'
import { seenFromAbove } from './floors'
import { pinAll, pinDifferences } from './pins'
import type { LoadedProject } from './readProject'
import { ruleGroupId, ruleSetId, intGridOf } from './ruleSets'
import type { LayerDefinition, LdtkEntity, LdtkLayer, LdtkLevel, LdtkTile } from './schema'
import { tilesetUidOf, type LdtkSheet, type Sheets } from './sheets'
import { liesInCell, toGrids } from './stacks'
import { storedTiles, type CutTiles, type StoredTile } from './storedTiles'
import { CUT_TILES_SLOT, type SharedTilesets } from './tilesets'
import { LEVEL_TYPE } from './types'
import { isSceneryLayer, type Floors } from './values'

/** What a project's levels share. */
export interface ProjectContext extends Reading {
  project: LoadedProject
  sheets: Sheets
  tilesets: SharedTilesets
  types: ProjectTypes
  typesFile?: string
  floors: Floors
  /** The side of every map's cells. */
  gridSize: number
  referenceTo: (iid: string, from: LdtkLevel) => JsonValue | undefined
}

interface Source {
  layer: LdtkLayer
  definition: LayerDefinition
  sheet?: LdtkSheet
}

const layerId = (uid: number): string => derivedId('layer', uid)

/** Makes one level into a map. */
export class LevelImport {
  /** Bottom first. */
  readonly #sources: Source[]
  readonly #size: Size
  readonly #used = new Set<MapTileset>()
  readonly #cutTiles: CutTiles = new Map()
  /** What each rule layer must look like, by its id. */
  readonly #stored = new Map<string, StoredTile[]>()
  readonly #objectIds = new Set<string>()

  constructor(
    private readonly level: LdtkLevel,
    private readonly context: ProjectContext,
  ) {
    const { project, sheets, file, gridSize } = context
    const unmet = new Map(project.defs.layers.map((definition) => [definition.uid, definition]))
    this.#sources = (level.layerInstances ?? []).toReversed().map((layer) => {
      const definition = unmet.get(layer.layerDefUid)
      if (!definition)
        throw new InputError(file, 'ldtk.unknownLayer', { level: level.identifier, uid: layer.layerDefUid })
      unmet.delete(definition.uid)
      return { layer, definition, sheet: sheets.get(tilesetUidOf(definition, layer)) }
    })
    // A layer that is moved up or to the left has more cells than its level.
    const onGrid = this.#sources.filter(
      ({ definition }) => definition.gridSize === gridSize && definition.type !== 'Entities',
    )
    const width = Math.max(Math.ceil(level.pxWid / gridSize), ...onGrid.map(({ layer }) => layer.__cWid))
    const height = Math.max(Math.ceil(level.pxHei / gridSize), ...onGrid.map(({ layer }) => layer.__cHei))
    this.#size = { width, height }
    for (const side of [gridSize, ...this.#sources.map(({ definition }) => definition.gridSize)]) {
      const cells = this.#cellsOf(side)
      if (Math.max(cells.width, cells.height) > MAX_MAP_SIDE)
        throw new InputError(file, 'ldtk.tooLarge', { level: level.identifier, ...cells, side: MAX_MAP_SIDE })
      checkLimit('mapCells', areaOf(cells) * this.#sources.length, file)
    }
  }

  async toMap(): Promise<GameMap> {
    const { level, context } = this
    const { gridSize, types, typesFile, floors } = context
    const layers = this.#sources.flatMap((source) => this.#layersOf(source))
    const background = await backgroundOf(level, context)
    const cut = [...this.#cutTiles.values()]
    for (const { image } of cut) context.notes.add('ldtk.cutTiles', basename(image.file))
    const own = cut.length > 0 ? [collectionOf(`${level.identifier}_cut_tiles`, CUT_TILES_SLOT, cut)] : []
    const type = types.types.find(({ id }) => id === LEVEL_TYPE)
    const hasParallax = layers.some(({ parallax }) => parallax.x !== 1 || parallax.y !== 1)
    const plain = createMap(undefined, {
      tileWidth: gridSize,
      tileHeight: gridSize,
      bounds: { x: 0, y: 0, ...this.#size },
      clip: { width: level.pxWid, height: level.pxHei },
      ...(level.__bgColor && { background: level.__bgColor.toLowerCase() }),
      ...(hasParallax && { parallaxOrigin: { x: level.pxWid / 2, y: level.pxHei / 2 } }),
      ...(typesFile && { typesFile }),
      ...(type && annotationsOf(type.name, level.fieldInstances, this.#fieldContext(gridSize))),
      tilesets: [...this.#used, ...own, ...(background.use ? [background.use] : [])].sort((a, b) => a.slot - b.slot),
      layers: background.layer ? [background.layer, ...layers] : layers,
    })
    const map = floors.size > 0 ? seenFromAbove(plain, [...floors.keys()].map(layerId)) : plain
    const spawn = guessSpawn(map)
    return {
      ...seeingDefaults(this.#withStoredLooks(map), this.context.types, guessHazards),
      ...(spawn && { spawn }),
    }
  }

  #withStoredLooks(map: GameMap): GameMap {
    return mapLayers(map, (layer) => {
      const stored = this.#stored.get(layer.id)
      const pins = stored && layer.kind === 'rules' ? pinDifferences(map, layer, stored) : []
      if (pins.length === 0) return layer
      this.context.notes.add('ldtk.pinned', layer.name)
      return { ...layer, pins }
    })
  }

  #layersOf(source: Source): Layer[] {
    const { layer, definition } = source
    const looks = {
      id: layerId(definition.uid),
      name: definition.identifier,
      visible: layer.visible,
      locked: false,
      opacity: definition.displayOpacity,
      offset: { x: layer.__pxTotalOffsetX, y: layer.__pxTotalOffsetY },
      parallax: { x: 1 - definition.parallaxFactorX, y: 1 - definition.parallaxFactorY },
    }
    if (!source.sheet && layer.gridTiles.length + (layer.autoLayerTiles?.length ?? 0) > 0)
      this.context.notes.add('ldtk.lostTiles', definition.identifier)
    if (definition.type === 'Tiles') return this.#paintedLayers(source, looks)
    if (definition.type !== 'Entities') return [this.#ruleLayer(source, looks)]
    const objects = layer.entityInstances.map((entity, index) =>
      this.#toObject(entity, index, definition, looks.offset),
    )
    return [createObjectLayer({ ...looks, drawOrder: 'index', objects })]
  }

  /** Tile layers or, where its cells or its tiles are not the size of the map's cells, pins on its own grid. */
  #paintedLayers(source: Source, looks: LayerBase): Layer[] {
    const { layer, definition, sheet } = source
    const [{ gridSize, file }, use] = [this.context, sheet && this.#use(sheet)]
    const tiles = this.#tilesOf(source, layer.gridTiles, definition.gridSize)
    const fitsCells = definition.gridSize === gridSize && sheet?.tileGridSize === gridSize
    if (use && !(fitsCells && tiles.every((tile) => liesInCell(tile, gridSize)))) {
      const pins = pinAll(tiles, geometryOf({ tileWidth: definition.gridSize, tileHeight: definition.gridSize }))
      const parts = { tileset: use.id, ...this.#cellSizeOf(definition), ...(pins.length > 0 && { pins }) }
      return [createRuleLayer({ ...looks, ...parts })]
    }
    const stack = toGrids(tiles, gridSize)
    checkLimit('layers', stack.length, file)
    return stack.map(({ cells, shift }, index) => {
      const above = index > 0 && { id: derivedId(looks.id, index), name: `${looks.name} ${index + 1}` }
      const offset = plus(looks.offset, shift)
      return createTileLayer({ ...looks, ...above, offset, collides: !isSceneryLayer(definition), cells })
    })
  }

  #ruleLayer(source: Source, looks: LayerBase): Layer {
    const { layer, definition, sheet } = source
    const inLevel = this.#sources.map((each) => each.definition)
    const read = intGridOf(definition, inLevel)
    const cover = inLevel.find(({ uid, type }) => uid === definition.autoTilesKilledByOtherLayerUid && type === 'Tiles')
    const optional = definition.autoRuleGroups.filter(({ uid }) => layer.optionalRules.includes(uid))
    const biomes = this.#biomesOf(definition)
    const grid = read ?? definition
    if (sheet && layer.autoLayerTiles)
      this.#stored.set(looks.id, this.#tilesOf(source, layer.autoLayerTiles, grid.gridSize))
    return createRuleLayer({
      ...looks,
      tileset: this.#use(sheet).id,
      ...(read && { ruleSet: ruleSetId(definition.uid) }),
      ...(read === definition ? { values: this.#valuesOf(source) } : read && { source: layerId(read.uid) }),
      ...this.#cellSizeOf(grid),
      seed: layer.seed,
      ...(optional.length > 0 && { optionalGroups: optional.map(({ uid }) => ruleGroupId(uid)) }),
      ...(biomes.length > 0 && { biomes }),
      ...(cover && { hiddenBy: layerId(cover.uid) }),
    })
  }

  #valuesOf({ layer, definition }: Source): CellGrid {
    const { __cWid: columns, __cHei: rows, intGridCsv: values } = layer
    const { file, notes } = this.context
    const where = `${this.level.identifier}.${definition.identifier}`
    if (values && values.length !== columns * rows) {
      throw new InputError(file, 'tiled.wrongTileCount', {
        layer: where,
        found: values.length,
        expected: columns * rows,
      })
    }
    const { pxWid, pxHei } = this.level
    const fills = (cells: number, pixels: number): boolean => Math.abs(cells - pixels / definition.gridSize) < 2
    if (!fills(columns, pxWid - layer.pxOffsetX) || !fills(rows, pxHei - layer.pxOffsetY))
      throw new InputError(file, 'ldtk.wrongSize', { layer: where, columns, rows, width: pxWid, height: pxHei })
    const [writer, { width, height }] = [new GridWriter(), this.#cellsOf(definition.gridSize)]
    function paint(value: number, index: number): void {
      if (value === 0) return
      const [x, y] = [index % columns, Math.floor(index / columns)]
      if (x < width && y < height) writer.set(x, y, value)
      else notes.add('ldtk.outside', definition.identifier)
    }
    if (values) values.forEach(paint)
    else for (const { coordId, v } of layer.intGrid) paint(v + 1, coordId)
    return writer.finish()
  }

  #biomesOf({ biomeFieldUid }: LayerDefinition): string[] {
    const name = this.context.project.defs.levelFields.find(({ uid }) => uid === biomeFieldUid)?.identifier
    const value = this.level.fieldInstances.find(({ __identifier }) => __identifier === name)?.__value
    return (Array.isArray(value) ? value : [value]).filter((biome) => typeof biome === 'string')
  }

  #tilesOf({ layer, definition, sheet }: Source, tiles: LdtkTile[], side: number): StoredTile[] {
    if (!sheet) return []
    const [use, area] = [this.#use(sheet), this.#cellsOf(side)]
    const origin = { definition, sheet, use, columns: layer.__cWid, area, cutTiles: this.#cutTiles }
    return storedTiles(tiles, origin, definition.type !== 'Tiles')
  }

  #toObject(entity: LdtkEntity, index: number, layer: LayerDefinition, offset: Point): MapObject {
    const { __identifier: type, __pivot: pivot, px, iid } = entity
    const definition = this.context.project.defs.entities.find(({ identifier }) => identifier === type)
    const { width = definition?.width ?? 0, height = definition?.height ?? 0 } = entity
    const id =
      iid === undefined || this.#objectIds.has(iid) ? derivedId('entity', this.level.uid, layer.uid, index) : iid
    this.#objectIds.add(id)
    return createObject({
      id,
      shape: { kind: definition?.renderMode === 'Ellipse' ? 'ellipse' : 'rectangle' },
      x: px[0] - pivot[0] * width,
      y: px[1] - pivot[1] * height,
      width: Math.max(0, width),
      height: Math.max(0, height),
      ...annotationsOf(type, entity.fieldInstances, this.#fieldContext(layer.gridSize, offset)),
    })
  }

  /** A point is a cell of its layer in LDtk, and in the map's pixels here. */
  #fieldContext(side: number, offset: Point = { x: 0, y: 0 }): FieldContext {
    const { project, types, notes, referenceTo } = this.context
    const pointAt = (column: number, row: number): Point =>
      plus(offset, { x: (column + 0.5) * side, y: (row + 0.5) * side })
    return { project, types, notes, pointAt, referenceTo: (iid) => referenceTo(iid, this.level) }
  }

  #use(sheet: LdtkSheet | undefined): MapTileset {
    const use = this.context.tilesets.get(sheet)
    if (!use) throw new Error('Every layer was given a tileset.')
    this.#used.add(use)
    return use
  }

  #cellSizeOf({ gridSize }: LayerDefinition): { cellSize?: number } {
    return gridSize === this.context.gridSize ? {} : { cellSize: gridSize }
  }

  /** How many a layer with cells of this side has. */
  #cellsOf(side: number): Size {
    if (side === this.context.gridSize) return this.#size
    return { width: Math.ceil(this.level.pxWid / side), height: Math.ceil(this.level.pxHei / side) }
  }
}
