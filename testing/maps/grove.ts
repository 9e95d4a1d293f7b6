import { flipCell } from '#shared/map/cell'
import { mapCells } from '#shared/map/cellGrid'
import { createImageLayer, createObject, createObjectLayer } from '#shared/map/create'
import { serializeDocument } from '#shared/project/documents'
import { drawn, png } from '../images'
import { lettered } from '../sprites/lettered'
import { groundOf, mapOf, rock, tile } from './lettered'

const scaled = (rows: string[], by: number) =>
  png(drawn(...rows.flatMap((row) => Array(by).fill(row.replace(/./g, (ink) => ink.repeat(by))))))

const layer = (name: string, rows: string[], parts = {}) => ({ ...groundOf(mapOf(rows)), id: name, name, ...parts })

/** Where the feet are, and the inks of the hero's row 6 px above them, with a pixel on either side. */
export const GROVE_SIGHTS = [
  { name: 'behind a tree', feet: { x: 16, y: 30 }, shows: 'bwwwwggggg' },
  { name: 'in front of it', feet: { x: 16, y: 52 }, shows: 'bwwwwwwwwr' },
  { name: 'under the edge of a roof', feet: { x: 56, y: 62 }, shows: 'bwwwwrrrrr' },
  { name: 'behind a statue', feet: { x: 64, y: 28 }, shows: 'bwwwwggggg' },
  { name: 'in front of that', feet: { x: 64, y: 36 }, shows: 'bwwwwwwwwg' },
  { name: 'behind a guard', feet: { x: 84, y: 54 }, shows: 'bwwwwggggg' },
  { name: 'under a cloud', feet: { x: 80, y: 10 }, shows: 'bwwwwrrrrr' },
  { name: 'on a path', feet: { x: 48, y: 12 }, shows: 'bwwwwwwwwr' },
]

/**
 * The files of a top-down map of 96 by 64 px, with a white hero on blue ground. The roof's tile is half
 * empty and mirrored, and with `isTinted` it has its red from its layer.
 */
export function groveFiles(isTinted = true, moreObjects = []) {
  const folder = '/grove'
  const image = { file: `${folder}/rock.png`, width: 64, height: 32 }
  const tileset = rock({ image, tiles: new Map([[tile('e') & 0xfff, { collision: 'blocked' }]]) })
  const statue = createObject({ x: 64, y: 32, width: 16, height: 16, shape: { kind: 'tile', cell: tile('a') } })
  const guard = createObject({ x: 88, y: 56, shape: { kind: 'sprite', file: `${folder}/guard.sprite.json` } })
  const cloud = { file: `${folder}/cloud.png`, width: 8, height: 8 }
  const roof = layer('roof', ['......', '......', '......', '...b..'], { tint: '#ff0000' })
  const layers = [
    layer('ground', Array(4).fill('hhhhhh')),
    layer('things', ['...c..', '.a....', '.e....', '......']),
    createObjectLayer({ name: 'statues', objects: [statue, guard, ...moreObjects] }),
    { ...roof, cells: mapCells(roof.cells, (cell) => cell && flipCell(cell, 'x')) },
    createImageLayer({ name: 'cloud', image: cloud, offset: { x: 80, y: 0 } }),
  ]
  const parts = {
    layers,
    spawn: { x: 8, y: 8 },
    body: { topDown: true, width: 6, height: 4 },
    player: { sprite: `${folder}/hero.sprite.json` },
  }
  const half = isTinted ? 'w.' : 'r.'
  return {
    'grove.map.json': serializeDocument(mapOf(Array(4).fill('......'), parts, tileset), `${folder}/grove.map.json`),
    'hero.sprite.json': serializeDocument(lettered('a', [], `${folder}/hero.png`), `${folder}/hero.sprite.json`),
    'guard.sprite.json': serializeDocument(lettered('a', [], `${folder}/guard.png`), `${folder}/guard.sprite.json`),
    'guard.png': scaled(['g'], 8),
    'cloud.png': scaled(['r'], 8),
    'rock.png': scaled([`gg${half}rr..`, `gg${half}rr..`, 'rr....bb', 'rr....bb'], 8),
    'hero.png': scaled(['w'], 8),
  }
}
