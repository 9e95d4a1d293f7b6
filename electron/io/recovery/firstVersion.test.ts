import { cpSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { join } from 'pathe'
import { expect, it } from 'vitest'
import { createMap } from '#shared/map/create'
import { markCollision } from '#shared/map/edits/tiles'
import { parseDocument, serializeDocument } from '#shared/project/documents'
import { session } from '#shared/project/recovery/session'
import { upgradeWork } from '#shared/project/recovery/upgrade'
import { temporaryFolder } from '#testing/files'
import { FIXTURES } from '#testing/fixtures'
import { rock } from '#testing/maps/lettered'
import { RecoveryStore } from './RecoveryStore'

/**
 * The user data that the first release left when it was killed, with the first fixture in `/game`. Its tileset had been
 * renamed through `cave`, and its offset changed through `mine` and in its own tab. `hero` had been slowed down.
 */
const LEFT = join(FIXTURES, '../recovery/v1')

function copyOfJournals() {
  const folder = temporaryFolder()
  cpSync(`${LEFT}/recovery`, folder, { recursive: true })
  return folder
}

async function recoverFrom(folder: string) {
  const { work, problems } = await new RecoveryStore(folder).recover()
  expect(problems).toEqual([])
  return work.toSorted((a, b) => a.name.localeCompare(b.name))
}

const stored = (kind, name) => parseDocument(kind, readFileSync(`${FIXTURES}/v1/${name}`, 'utf8'), `/game/${name}`)

it('opens the first release’s recovery copies whole, with three edits to one tileset in one document', async () => {
  const [cave, hero, mine, tileset, ...others] = await recoverFrom(copyOfJournals())
  const [map, sprite, saved] = [
    stored('map', 'cave.map.json'),
    stored('sprite', 'hero.sprite.json'),
    stored('tileset', 'rock.tileset.json'),
  ]
  expect([cave.content, mine.content, others]).toEqual([map, map, []])
  expect(tileset).toMatchObject({ file: '/game/rock.tileset.json', isChosen: true, saved })
  expect(tileset.content).toEqual({ ...saved, name: 'granite', tileOffset: { x: 2, y: 3 } })
  sprite.animations[0].defaultDurationMs = 250
  expect(serializeDocument(hero.content, hero.file)).toBe(serializeDocument(sprite, hero.file))
})

it('upgrades them on the disk, to the same work wherever that is cut short', async () => {
  const folder = copyOfJournals()
  const first = await recoverFrom(folder)
  expect(await recoverFrom(folder)).toEqual(first)
  for (const { id } of first.filter(({ content }) => content.kind === 'map')) {
    cpSync(`${LEFT}/recovery/${id}.journal`, `${folder}/${id}.journal`)
  }
  expect(await recoverFrom(folder)).toEqual(first)
})

it('gives a tileset that was edited only through maps a copy of its own', async () => {
  const folder = copyOfJournals()
  const { tabs } = session.parse(JSON.parse(readFileSync(`${LEFT}/session.json`, 'utf8')))
  rmSync(`${folder}/${tabs.find(({ name }) => name === 'rock').id}.journal`)
  await recoverFrom(folder)
  expect((await recoverFrom(folder)).at(-1).content).toMatchObject({ name: 'granite', tileOffset: { x: 0, y: 3 } })
  expect(readdirSync(folder)).toHaveLength(4)
})

it('keeps both of two edits to a tileset that conflict', () => {
  const [file, base] = ['/game/rock.tileset.json', rock()]
  const old = ['hazard', 'ladder'].map((id) => {
    const use = { id: 'rock', slot: 1, tileset: markCollision(base, [3], id), shared: { file, state: 'edited', base } }
    const content = createMap(undefined, { tilesets: [use], layers: [], collision: { shelves: new Map() } })
    return { id, name: id, file: null, isDirty: true, fingerprint: null, content }
  })
  const tilesets = upgradeWork(old, []).filter(({ content }) => content.kind === 'tileset')
  expect(tilesets.map((each) => [each.file, each.content.tiles.get(3).collision])).toEqual([
    [file, 'hazard'],
    [null, 'ladder'],
  ])
})
