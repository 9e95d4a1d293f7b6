import { join } from 'pathe'
import { minus, type Rect } from '#shared/base/geometry'
import { renderMap } from '#shared/formats/png/renderMap'
import { createObject, createObjectLayer } from '#shared/map/create'
import { layerOrigin, placedLayers } from '#shared/map/drawing/placedLayers'
import { pixelBounds } from '#shared/map/gridGeometry'
import type { GameMap } from '#shared/map/model'
import { importSource } from '#shared/pipeline/import/importSource'
import { serializeDocument } from '#shared/project/documents'
import { corpusPath, hasCorpus } from '#testing/corpus'
import { host } from '#testing/host'
import { png } from '#testing/images'
import { lettered } from '#testing/sprites/lettered'
import { writeFile } from '../art'
import { example, expect, INSTANT_MS, test, type Game } from './game'
import { BOTH_ENDS, ENGINES, inEach, NEWEST, startIn } from './inEngine'
import { noise, pixelsUnlike } from './pictures'

const [FLIP_X, FLIP_Y, DIAGONAL, TURN_120] = [2 ** 31, 2 ** 30, 2 ** 29, 2 ** 28]

const open = async (file: string) => (await importSource(file, host)).documents[0].content as GameMap

/** What the editor shows in a view, parallax included. */
function editorPicture(map: GameMap, view: Rect) {
  const [middle, shift] = [{ x: view.x + view.width / 2, y: view.y + view.height / 2 }, minus(view, pixelBounds(map))]
  const layers = placedLayers(map).map((placed) => {
    const { layer, visible, opacity, tint } = placed
    return { ...layer, visible, opacity, tint, offset: minus(layerOrigin(map, placed, middle), shift) }
  })
  return renderMap({ ...map, layers, clip: { width: view.width, height: view.height } }, 'map', host, {
    showsValues: true,
  })
}

/** Exports it with its tilesets embedded, and starts a game that shows it as `map`. */
async function show(
  game: Game,
  engine: (typeof ENGINES)[number],
  map: GameMap,
  view: Rect,
  more = '',
  ...flags: string[]
) {
  const file = join(game.folder, 'source/level.map.json')
  const tilesets = map.tilesets.map((use) => ({ ...use, shared: undefined }))
  game.export(writeFile(file, serializeDocument({ ...map, tilesets }, file)), '--format', engine, ...flags)
  const { x, y, width, height } = view
  const code = `await engine.boot(${width}, ${height}); export const map = await engine.showMap('level', ${x}, ${y})`
  await startIn(game, engine, `${code}\n${more}`)
}

/** Tiles 1 and 2 are of the cells' size, 3 and 4 twice as tall, and 5 is fitted to the grid. `hero` has two frames. */
async function madeUp(game: Game, settings: object, layers: object[], animation = [0, 1]) {
  const source = (name: string, content) => writeFile(join(game.folder, 'source', name), content)
  const sheet = (firstgid: number, name: string, tileheight: number, more = {}) => {
    source(`${name}.png`, png(noise(32, tileheight)))
    return { firstgid, name, image: `${name}.png`, tilewidth: 16, tileheight, ...more }
  }
  const frames = animation.map((tileid, index) => ({ tileid, duration: index === 0 ? 100 : 0 }))
  const tilesets = [
    sheet(1, 'flat', 8, { tiles: [{ id: 0, animation: frames }] }),
    sheet(3, 'tall', 16),
    sheet(5, 'fitted', 4, { tilewidth: 4, tilerendersize: 'grid', fillmode: 'preserve-aspect-fit' }),
    {
      firstgid: 20,
      name: 'parts',
      tilewidth: 8,
      tileheight: 6,
      tiles: [{ id: 3, image: 'tall.png', x: 5, y: 2, width: 8, height: 6 }],
    },
  ]
  const hero = join(game.folder, 'source/hero.sprite.json')
  writeFile(hero, serializeDocument(lettered('ab', [], source('hero.png', png(noise(16, 8)))), hero))
  const size = { width: 4, height: 4, tilewidth: 16, tileheight: 8 }
  const json = { type: 'map', orientation: 'orthogonal', ...size, ...settings, tilesets, layers }
  return { map: await open(source('level.tmj', JSON.stringify(json))), hero }
}

const tiles = (name: string, data: number[], more = {}) => {
  return { type: 'tilelayer', name, data: Array.from({ length: 16 }, (_, at) => data[at] ?? 0), ...more }
}

function withSprites(
  map: GameMap,
  file: string,
  ...placed: { x: number; y: number; rotation?: number; flipX?: boolean }[]
) {
  const objects = placed.map(({ flipX, ...place }) =>
    createObject({ ...place, shape: { kind: 'sprite', file, flipX } }),
  )
  return { ...map, layers: [...map.layers, createObjectLayer({ name: 'sprites', objects })] }
}

const VIEW = { x: -48, y: -24, width: 144, height: 96 }

const LAYERS = [
  tiles('ground', [1, 2, 2, 1, 2 + FLIP_X, 2 + FLIP_Y, 2, 2, 2, 2, 2, 2, 1]),
  tiles('walls', [3, 4, 0, 0, 4 + FLIP_X, 3, 0, 0, 0, 0, 0, 5, 0, 23], { offsetx: 3, offsety: -2 }),
  {
    type: 'objectgroup',
    name: 'things',
    offsetx: 4,
    offsety: 2,
    opacity: 0.5,
    tintcolor: '#ff8040',
    parallaxx: 0.5,
    objects: [
      { id: 1, gid: 3 + FLIP_X, x: 6, y: 30, width: 32, height: 16 },
      { id: 2, gid: 23 + FLIP_Y, x: 14, y: 24, rotation: 90, opacity: 0.5 },
      { id: 3, gid: 6, x: 30, y: 4, width: 24, height: 8 },
      { id: 4, gid: 4, x: 0, y: 0, visible: false },
    ],
  },
]

const GRIDS = {
  orthogonal: {},
  isometric: { orientation: 'isometric' },
  staggered: { orientation: 'staggered', staggeraxis: 'y', staggerindex: 'even' },
  hexagonal: { orientation: 'hexagonal', staggeraxis: 'x', staggerindex: 'odd', hexsidelength: 8 },
}

inEach(BOTH_ENDS, (engine, version) => {
  test(`${engine} draws tiles, objects and sprites as the editor does, on every grid`, async ({ game }) => {
    // Where a grid puts its cells is the same code in every version.
    for (const [name, grid] of Object.entries(NEWEST.includes(version) ? GRIDS : { orthogonal: GRIDS.orthogonal })) {
      const pictured = async (animation: number[]) => {
        const { map, hero } = await madeUp(game, grid, LAYERS, animation)
        return withSprites(map, hero, { x: 20, y: 12, flipX: true }, { x: 16, y: 12, rotation: 90 })
      }
      const [stopped, map] = [await pictured([1, 0]), await pictured([0, 1])]
      await show(game, engine, map, VIEW)
      expect(pixelsUnlike(await game.advance(10), await editorPicture(map, VIEW)), name).toBe(0)

      // The sprites have played, and the animated tile has stopped at its frame of no duration.
      const frames = await game.module.evaluate(({ map }) => {
        for (let frame = 0; frame < 14; frame++) nextFrame(10)
        const sprites = [...map.objects.values()].filter(({ animator }) => animator)
        return sprites.map(({ animator }) => [animator.frame, animator.seek(0), (animator.paused = true)][0])
      })
      expect(frames).toEqual([1, 1])
      expect(pixelsUnlike(await game.advance(10, 8), await editorPicture(stopped, VIEW)), name).toBe(0)

      await game.module.evaluate(({ map }) => map.destroy())
      expect(new Set((await game.advance(10)).data)).toEqual(new Set([0, 255]))
    }
  })

  test(`${engine} turns a hexagonal map's tiles by sixths, and draws text`, async ({ game }) => {
    const turned = tiles('turned', [3 + DIAGONAL, 0, 0, 3 + TURN_120, 0, 0, 0, 0, 0, 0, 0, 0, 3 + FLIP_X + DIAGONAL])
    const text = { text: '████', pixelsize: 40, color: '#00ff00' }
    const objects = [{ id: 1, x: -40, y: 50, width: 20, height: 20, text }]
    const { map } = await madeUp(game, GRIDS.hexagonal, [turned, { type: 'objectgroup', objects }])
    // Phaser 3.60 would round each corner of a turned tile.
    await show(game, engine, map, VIEW, 'if (engine.scene) engine.scene.cameras.main.roundPixels = false')
    const screen = await game.advance(10)
    const green = new Uint32Array(screen.data.buffer).filter((pixel) => pixel === 0xff00ff00).length
    expect(green).toBeGreaterThan(100)
    expect(green).toBeLessThanOrEqual(400)
    // Above the text. A pixel whose middle is on the border of two may take either.
    expect(pixelsUnlike(screen, await editorPicture(map, { ...VIEW, height: 70 }))).toBeLessThan(16)
  })

  test(`the code in docs/${engine}.md walks over an isometric map`, async ({ game }) => {
    const { map, hero } = await madeUp(game, GRIDS.isometric, LAYERS.slice(0, 2))
    const file = join(game.folder, 'source/town.map.json')
    game.export(writeFile(file, serializeDocument({ ...map, spawn: { x: 0, y: 30 } }, file)), hero, '--format', engine)
    await game.start(example(engine, 'An isometric map'))
    // The view follows the hero, so the map goes by.
    expect(pixelsUnlike(await game.firstPicture(), await game.advance(10, 10))).toBeGreaterThan(100)
  })
})

inEach(NEWEST, (engine) => {
  test(`${engine} draws a map in chunks as it does the whole, and frees the far ones`, async ({ game }) => {
    for (const grid of [{ renderorder: 'left-up' }, GRIDS.isometric, GRIDS.hexagonal]) {
      const crowd = tiles('crowd', Array(16).fill(3), { offsety: 20 })
      // Each is listed before one in an earlier chunk, which covers it. The second layer's are level.
      const listed = ['index', 'topdown'].map((draworder, at) => {
        const objects = [36, 28].map((x, second) => ({ gid: 3 + second, x, y: at ? 8 : 20 - 8 * second }))
        return { type: 'objectgroup', name: draworder, draworder, objects }
      })
      const made = await madeUp(game, grid, [crowd, ...LAYERS, ...listed])
      const map = withSprites(made.map, made.hero, { x: 20, y: 28, flipX: true })
      await show(game, engine, map, VIEW, '', '--chunk', '2')
      const around = async (x: number, radius: number) => {
        await game.module.evaluate(({ map }, [x, radius]) => whileLoading(map.loadAround(x, 0, radius)), [x, radius])
        return game.advance(INSTANT_MS)
      }
      // So that they do not come in reading order.
      await around(40, 9)
      expect(pixelsUnlike(await around(0, 100), await editorPicture(map, VIEW)), JSON.stringify(grid)).toBe(0)
      expect(new Set((await around(999, 0)).data)).toEqual(new Set([0, 255]))
      expect(await game.module.evaluate(({ map }) => map.objects.size)).toBe(0)
    }
  })

  test(`${engine} hides a player behind a wall, and shows it in front`, async ({ game }) => {
    for (const [grid, behind, inFront] of [
      [GRIDS.isometric, { x: 6, y: 10 }, { x: 18, y: 14 }],
      [GRIDS.orthogonal, { x: 16, y: 6 }, { x: 16, y: 18 }],
    ] as const) {
      const { map, hero } = await madeUp(game, grid, [tiles('walls', [0, 0, 0, 0, 0, 3], { offsetx: 2 })])
      // Far off, only so that it is exported.
      await show(
        game,
        engine,
        withSprites(map, hero, { x: 999, y: 999 }),
        VIEW,
        `export const hero = (await engine.loadBoth('hero')).adapted(0, 0)`,
      )
      for (const [feet, isBehind] of [
        [behind, true],
        [inFront, false],
        [behind, true],
      ] as const) {
        await game.module.evaluate(({ map, hero }, { x, y }) => map.place(hero, x, y, 'walls'), feet)
        const { layers } = withSprites(map, hero, feet)
        const [right, wrong] = isBehind ? [layers.toReversed(), layers] : [layers, layers.toReversed()]
        const screen = await game.advance(10)
        expect(pixelsUnlike(screen, await editorPicture({ ...map, layers: right }, VIEW))).toBe(0)
        expect(pixelsUnlike(screen, await editorPicture({ ...map, layers: wrong }, VIEW))).toBeGreaterThan(0)
      }
      await game.module.evaluate(({ map }) => map.destroy())
      expect(await game.module.evaluate(({ hero }) => hero.animator.paused)).toBe(false)
    }
  })

  test(`${engine} draws Sticker Knight as the editor does`, async ({ game }) => {
    test.skip(!hasCorpus, 'There is no corpus')
    const map = await open(corpusPath('tiled-examples/sticker-knight/map/sandbox.tmx'))
    const view = { x: 1300, y: 200, width: 1000, height: 900 }
    await show(game, engine, map, view)
    const unlike = pixelsUnlike(await game.advance(10), await editorPicture(map, view))
    // Stretched and turned pictures are sampled a little differently along their edges.
    expect(unlike / (view.width * view.height)).toBeLessThan(0.001)
  })
})
