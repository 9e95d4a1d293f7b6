import { readFileSync } from 'node:fs'
import { floorOf } from '#shared/map/collisionKinds'
import { copySample } from '#testing/sample'
import { expect, test } from '../app'
import { writeFile } from '../art'
import { framefall } from '../cli'
import { resize, shoot } from './studio'

/** Without our collision layer, and with the properties that a game would give its tiles in place of ours. */
function asInTiled(item) {
  if (item?.name !== 'framefall:collision') return /^(collision$|framefall:)/.test(item?.name) ? [] : [item]
  const floor = floorOf(item.value)
  if (floor) return [{ name: 'slope', type: 'string', value: floor.map((height) => height.toFixed(1)).join('_') }]
  return [{ name: { blocked: 'solid', ladderTop: 'ladder' }[item.value] ?? item.value, type: 'bool', value: true }]
}

test('the collision step', async ({ launch, folder, scratch }) => {
  // The sample's cave, as if it had been made in Tiled.
  copySample(scratch)
  framefall('export', `${scratch}/cave.map.json`, '--format', 'tmj', '--out', folder)
  const map = JSON.parse(readFileSync(`${folder}/cave.tmj`, 'utf8'), (_, value) =>
    Array.isArray(value) ? value.flatMap(asInTiled) : value,
  )
  writeFile(`${folder}/cave.tmj`, JSON.stringify(map).replace('"name":"wall"', '"name":"background"'))
  const app = await launch(folder)
  await resize(app)
  await expect(app.viewport('The map with its collision')).toHaveAttribute('data-camera')
  await app.page.waitForTimeout(1000)
  await shoot(app, 'collision-step')
})
