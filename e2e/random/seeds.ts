// FRAMEFALL_SEEDS=1-20 FRAMEFALL_STEPS=500 npm run test:random -- --grep graph

import { writeFileSync } from 'node:fs'
import { range } from 'es-toolkit'
import { derivedId } from '#shared/base/ids'
import { Dice } from '#testing/edits/dice'
import { expect, test, type Framefall } from '../app'
import { RandomUser, type Bounds } from './RandomUser'

const [FIRST_SEED, LAST_SEED = FIRST_SEED] = (process.env.FRAMEFALL_SEEDS ?? '1').split('-').map(Number)

export const SEEDS = range(FIRST_SEED, LAST_SEED + 1)
export const STEPS = Number(process.env.FRAMEFALL_STEPS ?? 100)

const IN_AN_EDITOR: Bounds = {
  favoured: 'main',
  closed: '[data-panel-name=files], [aria-label="Open documents"], [role=separator]',
  avoided: /^(File$|Help|Export|Command palette|System language|English|한국어|Browse thumbnails|(Next|Previous) tab)/,
  dragging: 12,
  keys: [
    ...'abcdefgjklnoprstuxyz,.[]-='.split(''),
    ...'ACDKMNPRSWZ'.split('').map((key) => `Shift+${key}`),
    ...'aaccddvvxzzyst'.split('').map((key) => `Mod+${key}`),
    ...['Left', 'Right', 'Up', 'Down'].flatMap((way) => ['', 'Shift+', 'Alt+', 'Mod+'].map((by) => `${by}Arrow${way}`)),
    ...'Delete Delete Delete Backspace Enter Escape Space Tab F2 Home End'.split(' '),
  ],
}

/** A run that fails leaves what was done in `steps.txt`. */
export function testAtRandom(name: string, seed: number, body: (fixtures) => Promise<void>) {
  test(`${name}, seed ${seed}`, async ({ launch, folder, scratch }, info) => {
    const dice = new Dice(Number.parseInt(derivedId(name, seed).slice(0, 6), 36))
    let user: RandomUser | undefined
    const userOf = (app: Framefall, bounds: Partial<Bounds>) =>
      (user = new RandomUser(app, dice, { ...IN_AN_EDITOR, ...bounds }))
    try {
      await body({ launch, folder, scratch, userOf })
      expect(user.log.join(), 'It found something to do').toContain('click')
    } finally {
      writeFileSync(info.outputPath('steps.txt'), user?.log.join('\n') ?? '')
    }
  })
}
