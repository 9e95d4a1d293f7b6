import { join } from 'pathe'
import { makeCell } from '#shared/map/cell'
import { serializeDocument } from '#shared/project/documents'
import { png } from '#testing/images'
import { OVERGROWN } from '#testing/maps/overgrown'
import { writeFile } from '../art'
import { expect, test, type Game } from './game'
import { EVERY_RENDERER, inEach, NEWEST, startIn } from './inEngine'
import { noise, pixelsUnlike, readPicture } from './pictures'

const FLIPPED = Array.from({ length: 8 }, (_, flips) => flips * 2 ** 29 + 2)
const IMAGES = { rock: [35, 17], trees: [32, 24], bush: [8, 8], pole: [8, 20] }

/** One chunk of 16×16 cells, left of and above the origin, with these rows at its top. */
function layer(name: string, rows: number[][], more = {}) {
  const data = Array.from({ length: 256 }, (_, at) => rows[at >> 4]?.[at % 16] ?? 0)
  return { type: 'tilelayer', name, chunks: [{ x: -16, y: -16, width: 16, height: 16, data }], ...more }
}

/** What Phaser and Tiled disagree on. `animated` is the rock that the animated tile shows first. */
function writeLevel(game: Game, name: string, tintcolor: string | undefined, animated = [0, 3]) {
  const image = (stem: string) => ({ image: `${stem}.png`, imagewidth: IMAGES[stem][0], imageheight: IMAGES[stem][1] })
  for (const [stem, size] of Object.entries(IMAGES))
    writeFile(join(game.folder, `source/${stem}.png`), png(noise(...size)))
  const animation = animated.map((tileid) => ({ tileid, duration: 100 }))
  const tilesets = [
    // It has a margin only at its top and left.
    {
      firstgid: 1,
      name: 'rock',
      ...image('rock'),
      tilewidth: 8,
      tileheight: 8,
      margin: 1,
      spacing: 0,
      tiles: [{ id: 0, animation }],
    },
    { firstgid: 9, name: 'rock', ...image('trees'), tilewidth: 16, tileheight: 24, tileoffset: { x: 3, y: -2 } },
    {
      firstgid: 11,
      name: 'props',
      tilewidth: 8,
      tileheight: 20,
      tiles: [
        { id: 0, ...image('bush') },
        { id: 4, ...image('pole') },
      ],
    },
  ]
  const layers = [
    { type: 'imagelayer', name: 'sky', ...image('pole'), repeatx: true, offsetx: -4, offsety: -60 },
    layer('ground', [FLIPPED, [1, 3, 4, 5, 6, 7, 8], [], [], [], [9, 0, 0, 10, 0, 0, 11, 15]]),
    layer('hidden', [[3, 3, 3]], { visible: false }),
    {
      type: 'group',
      name: 'mist',
      opacity: 0.5,
      parallaxx: 0.5,
      parallaxy: 2,
      tintcolor,
      layers: [layer('ground', [[], [6, 6], [7, 7]])],
    },
  ]
  const map = {
    type: 'map',
    version: '1.10',
    orientation: 'orthogonal',
    infinite: true,
    // The middle of the view, where parallax must shift nothing.
    parallaxoriginx: -66,
    parallaxoriginy: -94,
    width: 16,
    height: 16,
    tilewidth: 8,
    tileheight: 8,
  }
  return writeFile(join(game.folder, `source/${name}.tmj`), JSON.stringify({ ...map, tilesets, layers }))
}

inEach(EVERY_RENDERER, (engine, { isCanvas }) => {
  test(`${engine} draws a map's layers as the editor does`, async ({ game }) => {
    // On a canvas, Phaser draws no tints.
    const tint = isCanvas ? undefined : '#ff8040'
    const level = writeLevel(game, 'level', tint)
    game.export(level, '--format', engine)
    game.export(level, writeLevel(game, 'later', tint, [3, 0]), '--format', 'png')
    const [first, later] = await Promise.all(
      ['level', 'later'].map((name) => readPicture(join(game.folder, `art/${name}.png`))),
    )
    expect(pixelsUnlike(first, later)).toBeGreaterThan(0)

    await startIn(
      game,
      engine,
      `await engine.boot(132, 188); export const map = await engine.showMap('level', -132, -188)`,
    )
    expect(pixelsUnlike(await game.advance(10), first)).toBe(0)
    expect(pixelsUnlike(await game.advance(10, 14), later)).toBe(0)
    expect(await game.renderer()).toBe(isCanvas ? '2d' : 'webgl')

    if (engine === 'phaser')
      expect(game.complaints.splice(0)).toEqual(['Image tile area not tile size multiple in: rock'])

    await game.module.evaluate(({ map }) => map.destroy())
    expect(new Set((await game.advance(10, 20)).data)).toEqual(new Set([0, 255]))
  })
})

inEach(NEWEST, (engine) => {
  test(`${engine} draws tiles that rules stack and scatter`, async ({ game }) => {
    const sheet = writeFile(join(game.folder, 'source/tiles.png'), png(noise(64, 64)))
    const maps = Object.values(OVERGROWN).map((make) => make(sheet))
    const [tileset] = maps[0].tilesets
    const ruleSets = maps.map(({ tilesets }, index) => ({ ...tilesets[0].tileset.ruleSets[0], id: `set ${index}` }))
    const pins = [1, 3, 5, 7].map((flips) => ({
      x: flips,
      y: 0,
      tiles: [{ cell: makeCell(1, 2, flips * 2 ** 29), offset: { x: 1, y: 1 } }],
    }))
    const layers = maps.map(({ layers: [layer] }, index) => {
      return { ...layer, id: `layer ${index}`, ruleSet: `set ${index}`, offset: { x: 0, y: 40 * index }, pins }
    })
    const size = { bounds: { x: 0, y: 0, width: 12, height: 20 }, clip: { width: 96, height: 160 } }
    const map = { ...maps[0], ...size, tilesets: [{ ...tileset, tileset: { ...tileset.tileset, ruleSets } }], layers }
    const file = join(game.folder, 'source/wild.map.json')
    writeFile(file, serializeDocument(map, file))
    for (const format of [engine, 'png']) game.export(file, '--format', format)

    const picture = await readPicture(join(game.folder, 'art/wild.png'))
    const code = `await engine.boot(96, 160); export const map = await engine.showMap('wild', 0, 0); await map.loadAround(0, 0, 200)`
    await startIn(game, engine, code)
    expect(pixelsUnlike(await game.advance(10), picture)).toBe(0)

    game.export(file, '--format', engine, '--chunk', '5')
    await startIn(game, engine, code)
    expect(pixelsUnlike(await game.advance(10), picture), 'in chunks').toBe(0)
    await game.module.evaluate(({ map }) => map.destroy())
    expect(new Set((await game.advance(10)).data)).toEqual(new Set([0, 255]))
  })
})

test("Phaser's Arcade physics stands on blocked and one-way tiles, and jumps up through the latter", async ({
  game,
}) => {
  const cells = { width: 4, height: 5, tileWidth: 16, tileHeight: 16, originColumn: -2, originRow: 1 }
  const collision = ['....', '#..-', '....', '....', '####']
  const map = { format: 'framefall.map', version: 1, name: 'pit', ...cells, collision, tilesets: [], layers: [] }
  game.export(writeFile(join(game.folder, 'source/pit.json'), JSON.stringify(map)), '--format', 'phaser')
  await startIn(
    game,
    'phaser',
    `
    await engine.boot(64, 96)
    const { collision } = await engine.showMap('pit', -32, 0)
    const { add, physics } = engine.scene
    export const bodies = [[-24, 8, 0], [-8, 8, 0], [24, 8, 0], [-24, 70, -280], [24, 70, -280]].map(([x, y, vy]) => {
      const box = physics.add.existing(add.zone(x, y, 8, 8))
      physics.add.collider(box, collision)
      return box.body.setVelocityY(vy)
    })`,
  )
  await game.advance(1000 / 60, 90)
  expect(await game.module.evaluate(({ bodies }) => bodies.map(({ bottom }) => bottom))).toEqual([32, 80, 32, 80, 32])
})
