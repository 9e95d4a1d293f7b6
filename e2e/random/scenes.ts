// Each kind of work, opened in a folder of its own with its editor in front.

import { cpSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'pathe'
import { boundsOf, crop } from '#shared/imaging/image'
import { documentKindOf, mergeBranches, parseDocument, serializeDocument } from '#shared/project/documents'
import { FIXTURES } from '#testing/fixtures'
import { castle, ROCK_IMAGE } from '#testing/formats/ldtk'
import { TILED_GAME } from '#testing/formats/tiledProject'
import { png } from '#testing/images'
import { padded, sheetOf } from '#testing/sprites/artEdits'
import { figure } from '#testing/sprites/figures'
import { expect, type Framefall } from '../app'
import { writeFile } from '../art'
import { showPosePage } from '../preview'
import { workOnFrame } from '../savedSprite'

export interface Scene {
  open(launch: (...args: string[]) => Promise<Framefall>, folder: string): Promise<Framefall>
  /** Brings the work into sight, at first and whenever the random user has been at it for a while. */
  show?(app: Framefall): Promise<unknown>
  favoured?: string
}

const QUEST = join(import.meta.dirname, '../../resources/sample/quest')
const INSPECTOR = 'aside'

function rewrite(file: string, edit = (read: (change?) => unknown) => read()) {
  const text = readFileSync(file, 'utf8')
  const read = (change = (same: string) => same) => parseDocument(documentKindOf(file), change(text), file)
  writeFile(file, serializeDocument(edit(read), file))
}

/** With its documents as Framefall writes them today. */
export function copyWorkspace(from: string, folder: string) {
  cpSync(from, folder, { recursive: true })
  for (const name of readdirSync(folder, { recursive: true, encoding: 'utf8' }))
    if (documentKindOf(name)) rewrite(join(folder, name))
}

export function inQuest(name: string, edit?): Scene['open'] {
  return (launch, folder) => {
    copyWorkspace(QUEST, folder)
    rewrite(join(folder, name), edit)
    return launch(folder, join(folder, name))
  }
}

function inFixture(name: string): Scene['open'] {
  return (launch, folder) => {
    copyWorkspace(FIXTURES, folder)
    writeFile(`${folder}/framefall.json`, '{}')
    return launch(folder, join(folder, name))
  }
}

/** Two people have each moved and renamed the same things. An image's size is left, since a refresh puts that right. */
const conflicted = (distance: number) => (read) => {
  const by = (amount: number) => (text: string) =>
    text
      .replace(
        /(?<!\.png",\s*)("(?:x|width|durationMs|defaultDurationMs)": ?)(\d+)/g,
        (_, key, value) => key + (+value + amount * distance),
      )
      .replace(/("id": ?"\w+",\s*"name": ?"\w+)"/g, `$1${amount}"`)
  return mergeBranches(read(), read(by(1)), read(by(2)))
}

function imported(files: Record<string, string | Uint8Array>, project: string, map: string): Scene['open'] {
  return async (launch, folder) => {
    for (const [name, content] of Object.entries(files)) writeFile(`${folder}/${name}`, content)
    const app = await launch(`${folder}/${project}`)
    await app.button('Import').click()
    await app.button('Use these answers').click()
    await app.open(map)
    return app
  }
}

async function clickIfThere(control) {
  if ((await control.count()) > 0) await control.first().click()
}

const radio = (app: Framefall, name: string) => app.page.getByRole('radio', { name, exact: true })

async function chooseLayer(app: Framefall, name: RegExp) {
  await clickIfThere(app.page.getByRole('region', { name: 'Layers' }).getByText(name))
}

export const SCENES: Record<string, Scene> = {
  'boxes and motion': {
    open: inQuest('knight.sprite.json'),
    async show(app) {
      await clickIfThere(app.page.getByRole('region', { name: 'Animations' }).getByRole('button', { name: /^attack1/ }))
      await showPosePage(app)
    },
    favoured: `${INSPECTOR}, [data-panel-name=preview], [data-panel-name=timeline]`,
  },
  'frame data': {
    open: inQuest('knight.sprite.json'),
    async show(app) {
      if ((await app.page.getByRole('table').count()) === 0) await app.menu('View', 'Frame data')
    },
    favoured: 'main',
  },
  graph: {
    open: inQuest('knight.sprite.json'),
    async show(app) {
      if ((await app.page.locator('[data-panel-name=graph]').count()) === 0)
        await clickIfThere(app.button('Show the graph'))
    },
    favoured: `${INSPECTOR}, [data-panel-name=graph]`,
  },
  'attachments, sounds and effects': {
    open: inFixture('v2/variant/knight.sprite.json'),
    show: (app) => clickIfThere(app.page.getByRole('button', { name: / on frame \d/ })),
    favoured: INSPECTOR,
  },
  variant: { open: inFixture('v2/variant/orc.sprite.json'), favoured: INSPECTOR },
  'changed art': {
    async open(launch, folder) {
      const poses = [1, 2, 3, 4].map(figure)
      const sheet = writeFile(`${folder}/hero 97x71.png`, png(sheetOf(poses)))
      const app = await launch(sheet)
      await workOnFrame(app, 2, 250)
      await app.save(`${folder}/hero.sprite.json`)
      await app.press('Mod+W')
      const crouching = crop(padded(figure(5), [0, 30, 0, 0]), boundsOf(poses[0]))
      writeFile(sheet, png(sheetOf(poses.with(2, crouching).map((image) => padded(image, [16, 0, 0, 0])))))
      await app.drop(`${folder}/hero.sprite.json`)
      await expect(app.button('Review…')).toBeVisible()
      await app.press('Mod+S')
      return app
    },
    show: (app) => clickIfThere(app.button('Review…')),
    favoured: INSPECTOR,
  },
  types: { open: inQuest('project.types.json'), favoured: `main, ${INSPECTOR}` },
  'rule layers': {
    open: inQuest('meadow.map.json'),
    show: (app) => chooseLayer(app, /^ground$/).then(() => app.press('u')),
    favoured: `main, ${INSPECTOR}`,
  },
  'collision shapes': { open: inQuest('ruins.tileset.json'), favoured: `main, ${INSPECTOR}` },
  'objects and behaviours': {
    open: inQuest('lake.map.json'),
    async show(app) {
      await app.press('s')
      await clickIfThere(radio(app, 'Objects'))
      await clickIfThere(app.page.getByRole('button', { name: /^ferry/ }))
    },
    favoured: `main, ${INSPECTOR}`,
  },
  world: { open: inQuest('quest.world.json'), favoured: `main, ${INSPECTOR}` },
  'LDtk import': { open: imported({ ...castle(), 'rock.png': ROCK_IMAGE }, 'castle.ldtk', 'Hall.map.json') },
  'Tiled import': { open: imported(TILED_GAME, 'game.tiled-project', 'hall.map.json') },
  'sprite conflicts': {
    open: inQuest('knight.sprite.json', conflicted(1)),
    favoured: '[aria-label="Merge conflicts"]',
  },
  'map conflicts': { open: inQuest('lake.map.json', conflicted(32)), favoured: '[aria-label="Merge conflicts"]' },
}
