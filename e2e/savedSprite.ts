import { readFileSync } from 'node:fs'
import { parseDocument } from '#shared/project/documents'
import { compileSprite } from '#shared/sprite/compile'
import { expect, type Framefall } from './app'
import { undoChecker } from './savedDocument'

/** Saves the open sprite as `file`, and from then on tells what is in that file. */
export async function watchSprite(app: Framefall, file: string) {
  await app.save(file)

  /** Rectangles are `x,y,w,h`. `frames` has each animation's slice numbers, with `|` between its directions. */
  async function saved() {
    await app.save()
    const sprite = parseDocument('sprite', readFileSync(file, 'utf8'), file)
    const { slices, animations } = compileSprite(sprite)
    const numbers = ({ frames }) => frames.map(({ image }) => sprite.slices.indexOf(slices[image])).join(' ')
    return {
      source: sprite.sources[0],
      strays: sprite.strays?.length ?? 0,
      rects: sprite.slices.map(({ picture }) => Object.values(picture.rect ?? {}).join()),
      names: sprite.animations.map(({ name }) => name),
      frames: Object.fromEntries(animations.map(({ name, directions }) => [name, directions.map(numbers).join(' | ')])),
      played: Object.fromEntries(animations.map((animation) => [animation.name, animation])),
    }
  }

  return { saved, check: undoChecker(app, saved) }
}

/** Runs something that makes an animation, and types its name where the focus must now be. */
export async function named(app: Framefall, name: string, make: () => Promise<unknown>) {
  await make()
  await expect(app.field('Animation name')).toBeFocused()
  await app.page.keyboard.type(`${name}\n`)
}

export async function animate(app: Framefall, name: string, slices: string) {
  await app.type('Selected slices', slices)
  await named(app, name, () => app.press('A'))
}

/** Gives a frame of the current animation a duration, and a notify named `hit`. */
export async function workOnFrame(app: Framefall, index: number, durationMs: number) {
  await app.button(`Frame ${index}`).click()
  await app.type('Duration', durationMs)
  await app.press('N')
  await app.type('Notify name', 'hit')
}

export function showSlicesPage(app: Framefall) {
  return app.page.getByRole('radio', { name: 'Slices' }).click()
}
