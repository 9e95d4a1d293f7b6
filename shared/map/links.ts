import { dirname, normalize, relative } from 'pathe'
import { commonFolder } from '../paths'
import { mapLayers } from './layers'
import type { Annotated, GameMap, Layer, MapObject, MapTileset, Property, SizedImage, Tile, Tileset } from './model'
import { mapKeeping, patched } from './patching'

/** What to do with each thing that points at a file. Whatever comes back unchanged keeps its identity, all the way up. */
export interface LinkVisitor {
  image(image: SizedImage): SizedImage
  /** A shared tileset's or a sprite's file. */
  document(file: string): string
  /** The value of a `file` property. */
  property(file: string): string
}

export function visitLinks<Of extends GameMap | Tileset>(content: Of, visitor: LinkVisitor): Of
export function visitLinks(content: GameMap | Tileset, visitor: LinkVisitor): GameMap | Tileset {
  return content.kind === 'map' ? visitMap(content, visitor) : visitTileset(content, visitor)
}

export function withImages<Of extends GameMap | Tileset>(content: Of, convert: (image: SizedImage) => SizedImage): Of {
  return visitLinks(content, { image: convert, document: (file) => file, property: (file) => file })
}

export function withPaths<Of extends GameMap | Tileset>(content: Of, convert: (path: string) => string): Of {
  const image = (old: SizedImage): SizedImage => patched(old, { file: convert(old.file) })
  return visitLinks(content, { image, document: convert, property: convert })
}

/** A `file` property as a game gets it. One that still names the file it was imported with reads as it did then. */
export function exportedPath({ value, asWritten }: { value: string; asWritten?: string }, folder: string): string {
  const isUnchanged =
    asWritten && value.normalize().endsWith(normalize(asWritten.normalize()).replace(/^(\.\.\/)+|\/$/g, ''))
  return isUnchanged ? asWritten : value && relative(folder, value)
}

/** The `folder` for `exportedPath`. An unsaved map has none of its own, and an absolute path would differ between machines. */
export function folderOfMap(map: GameMap, file: string | null): string {
  if (file !== null) return dirname(file)
  const paths: string[] = []
  withPaths(map, noting(paths))
  return commonFolder(paths)
}

/** The images and the documents that it is drawn from. */
export function linksOf(content: GameMap | Tileset): { images: SizedImage[]; documents: string[] } {
  const images: SizedImage[] = []
  const documents: string[] = []

  visitLinks(content, { image: noting(images), document: noting(documents), property: (file) => file })
  return { images, documents }
}

/** A visitor that changes nothing, and lists what it is shown. */
function noting<Link>(list: Link[]): (link: Link) => Link {
  return (link) => {
    list.push(link)
    return link
  }
}

function visitMap(map: GameMap, visitor: LinkVisitor): GameMap {
  const visitUse = (use: MapTileset): MapTileset =>
    patched(use, {
      tileset: visitTileset(use.tileset, visitor),
      shared: use.shared && patched(use.shared, { file: visitor.document(use.shared.file) }),
    })
  const visited = mapLayers(visitAnnotated(map, visitor), (layer) => visitLayer(layer, visitor))
  const player = map.player && patched(map.player, { sprite: visitor.document(map.player.sprite) })
  return patched(visited, { tilesets: mapKeeping(map.tilesets, visitUse), player })
}

function visitLayer(original: Layer, visitor: LinkVisitor): Layer {
  const layer = visitAnnotated(original, visitor)
  if (layer.kind === 'image') return patched(layer, { image: layer.image && visitor.image(layer.image) })
  return layer.kind === 'objects' ? patched(layer, { objects: visitObjects(layer.objects, visitor) }) : layer
}

function visitObjects(objects: MapObject[], visitor: LinkVisitor): MapObject[] {
  return mapKeeping(objects, (object) => {
    const { shape } = object
    return patched(visitAnnotated(object, visitor), {
      shape: shape.kind === 'sprite' ? patched(shape, { file: visitor.document(shape.file) }) : shape,
    })
  })
}

function visitTileset(tileset: Tileset, visitor: LinkVisitor): Tileset {
  const visitTile = (tile: Tile): Tile =>
    patched(visitAnnotated(tile, visitor), {
      image: tile.image && visitor.image(tile.image),
      shapes: tile.shapes && visitObjects(tile.shapes, visitor),
    })
  const tiles = Array.from(tileset.tiles, ([key, tile]) => [key, visitTile(tile)] as const)
  return patched(visitAnnotated(tileset, visitor), {
    image: tileset.image && visitor.image(tileset.image),
    tiles: tiles.every(([key, tile]) => tileset.tiles.get(key) === tile) ? tileset.tiles : new Map(tiles),
    terrainSets: mapKeeping(tileset.terrainSets, (set) =>
      patched(visitAnnotated(set, visitor), {
        terrains: mapKeeping(set.terrains, (terrain) => visitAnnotated(terrain, visitor)),
      }),
    ),
  })
}

function visitAnnotated<Of extends Annotated>(owner: Of, visitor: LinkVisitor): Of {
  const properties = owner.properties && visitProperties(owner.properties, visitor)
  return properties === owner.properties ? owner : { ...owner, properties }
}

function visitProperties(properties: Property[], visitor: LinkVisitor): Property[] {
  return mapKeeping(properties, (property) => {
    if (property.type === 'class') return patched(property, { value: visitProperties(property.value, visitor) })
    if (property.type !== 'file' || property.value === '') return property
    return patched(property, { value: visitor.property(property.value) })
  })
}
