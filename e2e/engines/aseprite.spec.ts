import { readdirSync, readFileSync } from 'node:fs'
import { join } from 'pathe'
import { endTimes, inkAround, playedPass } from '#testing/formats/playback'
import { expect, snippet, test } from './game'
import { PROJECT } from './serve'

const FRAME_MS = 10
const PIVOT = { x: 64, y: 48 }

/** The opaque pixels that are not black, which is the game's background. */
const solid = (ink: Record<string, string>) =>
  Object.entries(ink).filter(([, color]) => color.endsWith(',255') && color !== '0,0,0,255')

test("Phaser's createFromAseprite plays the Aseprite export as our runtime plays ours", async ({ game }) => {
  game.export(join(PROJECT, 'resources/sample/tank.sprite.json'), '--format', 'aseprite')
  const art = join(game.folder, 'art')
  const files = Object.fromEntries(readdirSync(art).map((name) => [name, readFileSync(join(art, name))]))
  const steps = await playedPass(files, 'fire', 'right')

  await game.start(snippet('aseprite-and-gif.md', "Exporting as Aseprite's JSON"))
  await game.firstPicture(FRAME_MS)
  expect(await game.renderer()).toBe('webgl')

  let nowMs = 0
  for (const [index, endMs] of endTimes(steps).entries()) {
    const { ink, durationMs } = steps[index]
    const frames = Math.round((endMs - durationMs / 2 - nowMs) / FRAME_MS)
    const screen = inkAround(await game.advance(FRAME_MS, frames), PIVOT)
    nowMs += frames * FRAME_MS
    const isBlended = (place: string) => ink[place]?.endsWith(',255') === false
    expect(
      solid(screen).filter(([place]) => !isBlended(place)),
      `frame ${index}`,
    ).toEqual(solid(ink))
  }
})
