import { readFileSync, rmSync } from 'node:fs'
import { floorOf } from '#shared/map/collisionKinds'
import { copySample } from '#testing/sample'
import { expect } from '../app'
import { writeFile } from '../art'
import { framefall } from '../cli'
import { CANVAS } from '../mapCanvas'
import type { Scene, Studio } from './Studio'

const ACTORS = [
  ['Key', 56, 184],
  ['Lock', 408, 232],
  ['Boots', 120, 136],
  ['Spring', 216, 232],
  ['Platform', 184, 88],
  ['Door', 472, 104],
] as const

async function openRoom(app: Studio, name: string) {
  await app.open(`${name}.map.json`)
  await expect(app.viewport(CANVAS)).toHaveAttribute('data-camera')
}

export const world: Scene = async ({ launch }) => {
  const app = await launch()
  await app.openSample()
  await app.show('first-sight')
  await app.dismissNote()
  await app.button('lake', app.control('navigation', 'The world’s rooms')).click()
  await app.show('world')
  await app.press('Escape')

  await openRoom(app, 'meadow')
  await app.dismissNote()
  await app.press('S')
  await app.stroke(CANVAS, [[312, 204]])
  await app.press('Delete')
  await app.press('Shift+R')
  await expect(app.control('group', 'Items, in an order that works')).toBeVisible()
  await app.show('room-reach')
  await app.tab('quest').click()
  await expect(app.control('group', 'Items, in an order that works')).toBeVisible()
  await app.show('reach')
}

export const room: Scene = async ({ launch }) => {
  const app = await launch()
  await app.openSample()
  await openRoom(app, 'lake')
  await app.button('Hide signs').click()
  await app.save()
  await app.button('Show grid').click()
  await app.show('room')
  await app.press('U')
  await app.stroke(CANVAS, [[264, 104]])
  await expect(app.button('More settings').or(app.control('group', 'Pattern')).first()).toBeVisible()
  await app.show('rules')
  await app.button('Close the rule editor').click()

  await app.press('S')
  await app.stroke(CANVAS, [[104, 184]])
  await app.show('objects')
  await app.choose('Map')
  await app.show('map-settings')
  await app.choose('Playtest')
  await app.show('feel')
  await app.showPopup('map-menu', () => app.control('menuitem', 'Map').click())
  await app.showPopup('view-menu', () => app.control('menuitem', 'View').click())
  await app.showPopup('resize', () => app.menu('Map', 'Resize map…'))
}

export const playtest: Scene = async ({ launch }) => {
  const app = await launch()
  const { clock, keyboard, mouse } = app.page
  async function hold(key: string, ms: number) {
    await keyboard.down(key)
    await clock.runFor(ms)
    await keyboard.up(key)
  }
  await clock.install()
  await app.openSample()
  await openRoom(app, 'lake')
  await app.button('Hide signs').click()
  await app.save()
  const shore = await app.pointIn(CANVAS, 296, 172)
  await mouse.click(shore.x, shore.y, { button: 'middle' })
  await app.withStillClock(async () => {
    await app.press('Shift+Enter')
    // Until the ferry is at this shore.
    await clock.runFor(2650)
    await hold('ArrowLeft', 420)
    await hold('ArrowRight', 20)
    await hold('Space', 50)
    await hold('j', 125)
    await app.show('level')
    await app.choose('Playtest')
    await clock.runFor(150)
    await app.show('playtest')
  })
}

export const cave: Scene = async ({ launch, folder }) => {
  // Without the game's types, the palette offers the ready-made ones.
  rmSync(`${copySample(`${folder}/Sample`)}/quest`, { recursive: true })
  const app = await launch(`${folder}/Sample`)
  await openRoom(app, 'cave')
  await app.dismissNote()
  await app.button('Hide signs').click()
  await app.stroke('Tile palette', [
    [8, 8],
    [24, 8],
  ])
  await app.show('paint')

  await app.press('Mod+T')
  await app.stroke('Tileset canvas', [[88, 8]])
  await app.select('Collision', 'Blocked, in part')
  await app.show('tileset')
  await app.press('Mod+Z')
  await app.press('Mod+T')
  await app.showPopup('tile-layout', async () => {
    await app.menu('Layer', 'Rules from a tile layout…')
    await app.stroke('Tileset to drag over', [
      [8, 8],
      [56, 56],
    ])
    await expect(app.button('Make the rules')).toBeEnabled()
  })

  await app.button('Show grid').click()
  await app.press('N')
  const palette = app.control('region', 'Type palette')
  for (const [label, x, y] of ACTORS) {
    await app.button(label, palette).click()
    await expect(app.button(label, palette).and(palette.locator(':not([aria-current=true])'))).toHaveCount(0)
    await app.stroke(CANVAS, [[x, y]])
  }
  await app.stroke(CANVAS, [[472, 232]])
  await app.button('Pick “Leads to” on the map').click()
  await app.stroke(CANVAS, [[ACTORS[5][1], ACTORS[5][2]]])
  await app.stroke(CANVAS, [[ACTORS[2][1], ACTORS[2][2]]])
  await app.show('behaviors')
}

/** Without our collision layer, and with the properties that a game would give its tiles in place of ours. */
function asInTiled(item) {
  if (item?.name !== 'framefall:collision') return /^(collision$|framefall:)/.test(item?.name) ? [] : [item]
  const floor = floorOf(item.value)
  if (floor) return [{ name: 'slope', type: 'string', value: floor.map((height) => height.toFixed(1)).join('_') }]
  return [{ name: { blocked: 'solid', ladderTop: 'ladder' }[item.value] ?? item.value, type: 'bool', value: true }]
}

export const fromTiled: Scene = async ({ launch, folder, scratch }) => {
  // The sample's cave, as if it had been made in Tiled.
  framefall('export', `${copySample(`${scratch}/Sample`)}/cave.map.json`, '--format', 'tmj', '--out', folder)
  const map = JSON.parse(readFileSync(`${folder}/cave.tmj`, 'utf8'), (_, value) =>
    Array.isArray(value) ? value.flatMap(asInTiled) : value,
  )
  writeFile(
    `${folder}/cave.tmj`,
    JSON.stringify({ ...map, comment: undefined }).replace('"name":"wall"', '"name":"background"'),
  )
  rmSync(`${folder}/framefall.manifest.json`)
  writeFile(`${folder}/game.tiled-project`, JSON.stringify({ folders: ['.'], propertyTypes: [] }))
  const app = await launch()
  await app.drop(`${folder}/game.tiled-project`)
  await expect(app.button('Import')).toBeVisible()
  await app.show('import-question')
  await app.button('Import').click()
  await expect(app.viewport('The map with its collision')).toHaveAttribute('data-camera')
  await app.show('collision-step')
  await app.button('Use these answers').click()
  await expect(app.viewport(CANVAS)).toHaveAttribute('data-camera')
  await app.button('Hide signs').click()
  await app.show('import')
}

export const newMaps: Scene = async ({ launch }) => {
  const app = await launch()
  await app.button('New map…').click()
  await app.show('new-map')
  await app.select('Orientation', 'Isometric')
  await app.button('Create map').click()
  await expect(app.viewport(CANVAS)).toHaveAttribute('data-camera')
  await app.choose('Map')
  await app.show('isometric')
}
