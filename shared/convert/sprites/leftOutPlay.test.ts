import { expect, test } from 'vitest'
import { FIXTURES, openDocument } from '#testing/fixtures'
import { exportDocuments } from '#testing/formats/exports'
import { host } from '#testing/host'

test.each([
  ['framefall', undefined],
  ['phaser', undefined],
  ['pixi', undefined],
  ['godot', 'onlyInJson'],
  ['aseprite', 'onlyInJson'],
  ['gif', 'notInGif'],
])('%s says whether it leaves out a graph and root motion', async (format, where) => {
  const document = await openDocument(`${FIXTURES}/v2/graph/hero.sprite.json`)
  const { problems } = await exportDocuments([document], format, host, {})
  const said = [{ key: `graph.graph_${where}` }, { key: `graph.motion_${where}`, values: { names: '공격2' } }]
  expect(problems.filter(({ key }) => key.startsWith('graph.'))).toMatchObject(where ? said : [])
})
