import { join } from 'pathe'
import { expect, test } from 'vitest'
import { framefall } from '#testing/cli/run'
import { exportedIn, temporaryFolder } from '#testing/files'
import { inkAround, playedPass } from '#testing/formats/playback'
import { readTres } from '#testing/formats/readTres'
import { host } from '#testing/host'
import { drawn } from '#testing/images'
import { sampleFiles } from '#testing/players/exportSample'
import { exportKnight, knight, NAMES_TO_ESCAPE, showing, spriteWith } from '#testing/sprites/knight'
import { crop } from '../../imaging/image'
import type { Sprite } from '../../sprite/model'

const toRect = ({ Rect2: [x, y, width, height] }) => ({ x, y, width, height })

/** Loads the resource as Godot does: in order, so that a reference to something further down fails. */
async function load(sprite: Sprite, options = {}) {
  const { files } = await exportKnight(sprite, 'godot', options)
  const [head, ...sections] = readTres(files['knight.tres'])
  expect(head).toMatchObject({
    tag: 'gd_resource',
    header: { type: 'SpriteFrames', format: 3, load_steps: sections.length },
  })
  const pages = new Map()
  const inks = new Map()
  for (const { tag, header, properties } of sections.slice(0, -1)) {
    expect([tag, header.type]).toEqual(header.path ? ['ext_resource', 'Texture2D'] : ['sub_resource', 'AtlasTexture'])
    if (header.path) pages.set(header.id, await host.decodeImage(files[header.path], header.path))
    else inks.set(header.id, drawCentred(pages.get(properties.atlas.ExtResource[0]), properties))
  }
  const { tag, properties } = sections.at(-1)
  expect(tag).toBe('resource')
  const animations = properties.animations.map(({ name, loop, speed, frames }) => ({
    name: name.StringName,
    loop,
    inks: frames.map(({ texture }) => inks.get(texture.SubResource[0])),
    durations: frames.map(({ duration }) => (1000 * duration) / speed),
  }))
  return { files, pages, animations, meta: (key: string) => properties[`metadata/${key}`] }
}

/** An `AtlasTexture` is as large as its region and its margin together, and an `AnimatedSprite2D` centres it. */
function drawCentred(page, properties) {
  const [region, margin] = [toRect(properties.region), toRect(properties.margin)]
  expect(Math.min(region.width - 1, region.height - 1, margin.x, margin.y)).toBeGreaterThanOrEqual(0)
  expect(Math.min(margin.width - margin.x, margin.height - margin.y)).toBeGreaterThanOrEqual(0)
  const [width, height] = [region.width + margin.width, region.height + margin.height]
  expect([width % 1, height % 1]).toEqual([0, 0])
  return inkAround(crop(page, region), { x: width / 2 - margin.x, y: height / 2 - margin.y })
}

test.each([
  ['walk', 'right', true],
  ['walk', 'left', true],
  ['slash', 'right', false],
  ['slash', 'left', false],
])('%s to the %s is rebuilt from several pages as the runtime plays it', async (animation, direction, loop) => {
  const sprite = knight()
  sprite.animations[0].frames[1].poses[0].pivot = { x: 0.5, y: 2.25 }
  const { files, pages, animations, meta } = await load(sprite, { pageSize: 16, padding: 6 })
  const expected = await playedPass(files, animation, direction)
  const name = `${animation}_${direction}`

  expect(pages.size).toBeGreaterThan(1)
  expect(animations.find((each) => each.name === name)).toEqual({
    name,
    loop,
    inks: expected.map(({ ink }) => ink),
    durations: expected.map(({ durationMs }) => expect.closeTo(durationMs, 9)),
  })
  const firedAt = (step: number) => meta('notifies')[name].flatMap(({ name, frame }) => (frame === step ? name : []))
  const boxOf = ({ name, rect, payload }) => ({ name, ...toRect(rect), payload })
  const socketOf = ({
    name,
    position: {
      Vector2: [x, y],
    },
    angle,
  }) => ({ name, x, y, angle })
  expect(expected.map((_, step) => firedAt(step))).toEqual(expected.map(({ fired }) => fired))
  expect(meta('boxes')[name].map((boxes) => boxes.map(boxOf))).toEqual(expected.map(({ boxes }) => boxes))
  expect(meta('sockets')[name].map((sockets) => sockets.map(socketOf))).toEqual(expected.map(({ sockets }) => sockets))
})

test('a range is counted in the frames that Godot plays', async () => {
  const notifies = [
    { id: 'out', name: 'out', frame: '1', lastFrame: '3' },
    { id: 'mid', name: 'mid', frame: '1', lastFrame: '2' },
  ]
  const animations = [showing('sway', 'aaaa', { mode: 'pingpong', notifies })]
  const { meta } = await load(spriteWith({ a: drawn('r') }, { animations }))
  expect(meta('notifies').sway).toEqual([
    { name: 'out', frame: 1, last_frame: 5, payload: {} },
    { name: 'mid', frame: 1, last_frame: 2, payload: {} },
    { name: 'mid', frame: 4, last_frame: 5, payload: {} },
  ])
})

test('any name or payload stays text', async () => {
  const names = [...NAMES_TO_ESCAPE, '"]\n[sub_resource type="GDScript" id="a"]', 'next\u0085line']
  const payload = Object.fromEntries(names.map((name) => [name, [name, 1e20, -1e-7, 2, null, { ok: true }]]))
  const animations = names.map((name) => showing(name, 'a', { notifies: [{ id: 'n', name, frame: '0', payload }] }))
  const loaded = await load(spriteWith({ a: drawn('r') }, { animations: [...animations, showing('\0\ud800', 'a')] }))
  expect(loaded.animations.map(({ name }) => name)).toEqual([...names, '\ufffd\ufffd'])
  for (const name of names) expect(loaded.meta('notifies')[name]).toEqual([{ name, frame: 0, payload }])
})

test('a sprite without animations has its slices in `default`', async () => {
  const { animations } = await load(spriteWith({ a: drawn('r.'), b: drawn('.g') }, {}))
  expect(animations).toMatchObject([{ name: 'default', inks: [{ '-1,-1': '255,0,0,255' }, { '0,-1': '0,255,0,255' }] }])
})

test('a whole workspace gives a resource for each sprite, and a scene for its map', async () => {
  const root = temporaryFolder()
  const sample = temporaryFolder(sampleFiles())
  const { status, stderr } = await framefall(root, `export ${sample} --format godot --out ./sprites`)
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' })
  const data = Object.keys(exportedIn(join(root, 'sprites'))).filter((name) => !/\.png(\.import)?$/.test(name))
  expect(data).toEqual(['cave.json', 'cave.tscn', 'hero.json', 'hero.tres', 'tank.json', 'tank.tres'])
})
