import { expect, type Framefall } from './app'

/** `check` holds a gesture to its effect on what `saved` tells, and to being exactly one undo step. */
export function undoChecker<State>(app: Framefall, saved: () => Promise<State>) {
  return async function check(gesture: () => Promise<unknown>, effect: object) {
    const before = await saved()
    await gesture()
    expect(await saved()).toMatchObject(effect)
    await app.press('Mod+Z')
    expect(await saved()).toEqual(before)
    await app.press('Mod+Shift+Z')
  }
}
