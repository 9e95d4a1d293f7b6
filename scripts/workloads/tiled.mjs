import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { seededRandom, TILE, TILES_SIDE, writeTiles } from './art.mjs'

/** @import { Random } from './art.mjs' */

/** @type {(random: Random, id: number, side: number) => string} */
function tileLayer(random, id, side) {
  const rows = Array.from({ length: side }, () => Array.from({ length: side }, () => 1 + random(256)).join(','))
  return ` <layer id="${id}" name="layer${id}" width="${side}" height="${side}">
  <data encoding="csv">
${rows.join(',\n')}
</data>
 </layer>
`
}

/** @type {(random: Random, id: number, side: number) => string} Each shape in turn, and properties on every third. */
function object(random, id, side) {
  const size = `width="${8 + random(56)}" height="${8 + random(56)}"`
  const corners = Array.from({ length: 4 }, () => `${random(64)},${random(64)}`).join(' ')
  const [attributes, shape] =
    [
      [size, ''],
      [`gid="${1 + random(256)}" width="${TILE}" height="${TILE}"`, ''],
      [size, '<ellipse/>'],
      ['', '<point/>'],
      ['', `<polygon points="0,0 ${corners}"/>`],
    ][id % 5] ?? []
  const health = `<property name="health" type="int" value="${random(100)}"/>`
  const properties = id % 3 ? '' : `<properties>${health}<property name="says" value="line ${id}"/></properties>`
  const place = `x="${random(side * TILE)}" y="${random(side * TILE)}"`
  return `  <object id="${id}" name="thing${id}" type="kind${id % 7}" ${place} ${attributes}>${properties}${shape}</object>\n`
}

/** @type {(random: Random, contents: { side: number, layers: number, objects: number }) => string} */
export function makeTmx(random, { side, layers, objects }) {
  const tiles = Array.from({ length: layers }, (_, index) => tileLayer(random, index + 1, side))
  const things = Array.from({ length: objects }, (_, index) => object(random, index + 1, side))
  const group =
    objects > 0 ? ` <objectgroup id="${layers + 1}" name="things">\n${things.join('')} </objectgroup>\n` : ''
  const cell = `tilewidth="${TILE}" tileheight="${TILE}"`
  return `<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="${side}" height="${side}" ${cell} infinite="0" nextlayerid="${layers + 2}" nextobjectid="${objects + 1}">
 <tileset firstgid="1" name="tiles" ${cell} tilecount="256" columns="16">
  <image source="tiles.png" width="${TILES_SIDE}" height="${TILES_SIDE}"/>
 </tileset>
${tiles.join('')}${group}</map>
`
}

/** @type {(dir: string, side?: number) => void} */
export function writeCsvMap(dir, side = 768) {
  const random = seededRandom(8)
  writeTiles(dir, random)
  writeFileSync(join(dir, 'csv.tmx'), makeTmx(random, { side, layers: 4, objects: 0 }))
}

/** @type {(dir: string, objects?: number) => void} */
export function writeObjectMap(dir, objects = 50_000) {
  const random = seededRandom(9)
  writeTiles(dir, random)
  writeFileSync(join(dir, 'things.tmx'), makeTmx(random, { side: 128, layers: 1, objects }))
}
