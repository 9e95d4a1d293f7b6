import { expect, test } from 'vitest'
import { editJson } from '#testing/cli/exportFolders'
import { framefall } from '#testing/cli/run'
import { temporaryFolder } from '#testing/files'
import { copySample } from '#testing/sample'

const SLOW = { timeout: 300_000 }
const WORLD = './quest/quest.world.json'

function sampleWithout(room: string, type: string) {
  const folder = copySample(temporaryFolder())
  editJson(folder, `quest/${room}.map.json`, ({ layers }) => {
    const things = layers.find(({ name }) => name === 'things')
    things.objects = things.objects.filter((object) => object.type !== type)
  })
  return folder
}

test('the crown takes the boots and then the key, and nobody gets stuck', SLOW, async () => {
  const { json } = await framefall(copySample(temporaryFolder()), `reach ${WORLD} --json`)
  expect(json).toMatchObject({
    pickups: [
      { gives: 'boots', room: 'crypt', reachable: true, needs: [] },
      { gives: 'key', room: 'lake', reachable: true, needs: ['boots'] },
    ],
    goals: [{ room: 'lake', reachable: true, needs: ['boots', 'key'] }],
    softLocks: [],
    shortcuts: [],
  })
  expect(json.goals[0].slackMs).toBeGreaterThanOrEqual(100)
})

test('without the spring, the pit is a soft lock, as its sign says', SLOW, async () => {
  const folder = sampleWithout('meadow', 'spring')
  const { json } = await framefall(folder, `reach ${WORLD} --json`)
  expect(json).toMatchObject({ goals: [{ reachable: true }], softLocks: [{ room: 'meadow', y: 13 * 16, items: [] }] })
  const check = await framefall(folder, `check ${WORLD} --strict`)
  expect(check).toMatchObject({ status: 1, stderr: expect.stringMatching(/soft lock/i) })
})

test('only the ferry crosses the lake', SLOW, async () => {
  const { json } = await framefall(sampleWithout('lake', 'ferry'), `reach ${WORLD} --json`)
  expect(json.pickups.map(({ reachable }) => reachable)).toEqual([false, false])
})
