import { z } from 'zod'
import { stemOf } from '../../base/names'
import { checkShape, parseJson } from '../../base/text/parseJson'
import { measure } from '../../document/fields'
import { MIN_DURATION_MS } from '../../sprite/model'
import { defaultModeOf, namesAnEffect, namesAState } from '../../sprite/stateNames'
import type { Atlas, AtlasPage } from './atlas'

/** Every resource is a `.yy` file, and only a sprite's has a collision box. */
export function isGameMakerSprite(start: string): boolean {
  return /^\s*\{[^]*"bbox_left"\s*:/.test(start) && /"bboxmode"\s*:/i.test(start)
}

/** A speed may count frames for each step of the game, whose rate is kept elsewhere. This is the default one. */
const STEPS_PER_SECOND = 60

const side = z.int().min(1)
const speed = { playbackSpeed: z.number(), playbackSpeedType: z.number() }
const keyframes = <Key extends z.ZodType>(key: Key): z.ZodObject<{ Keyframes: z.ZodArray<Key> }> =>
  z.object({ Keyframes: z.array(key) })
const message = z.object({ Key: z.number(), Channels: z.record(z.string(), z.object({ Events: z.array(z.string()) })) })

const current = z.object({
  width: side,
  height: side,
  frames: z.array(z.object({ name: z.string() })),
  sequence: z.object({
    ...speed,
    xorigin: measure,
    yorigin: measure,
    events: keyframes(message).optional(),
    tracks: z.array(z.object({ keyframes: keyframes(z.object({ Key: z.number(), Length: z.number() })) })),
  }),
})

/** Before version 2.3, a sprite had no sequence. */
const older = z
  .object({
    width: side,
    height: side,
    frames: z.array(z.object({ id: z.string() })),
    ...speed,
    xorig: measure,
    yorig: measure,
  })
  .transform(({ width, height, frames, xorig, yorig, ...playback }): z.infer<typeof current> => ({
    width,
    height,
    frames: frames.map(({ id }) => ({ name: id })),
    sequence: { ...playback, xorigin: xorig, yorigin: yorig, tracks: [] },
  }))

/** `sprites/NAME/NAME.yy`, which puts in order the images beside it. They are named by ids. */
export function readGameMakerSprite(text: string, file: string): Atlas {
  const json = parseJson(text, file)
  const { width, height, frames, sequence } = checkShape(/"xorig"/.test(text) ? older : current, json, file)
  const framesPerSecond = sequence.playbackSpeed * (sequence.playbackSpeedType === 0 ? 1 : STEPS_PER_SECOND)
  const keys = sequence.tracks[0]?.keyframes.Keyframes ?? []
  const [rect, pivot] = [
    { x: 0, y: 0, width, height },
    { x: sequence.xorigin, y: sequence.yorigin },
  ]
  const pages = frames.map(({ name }, index): AtlasPage => {
    // At a speed of zero, the game's own code picks the frame.
    const durationMs =
      framesPerSecond > 0 ? Math.max(MIN_DURATION_MS, (1000 * (keys[index]?.Length ?? 1)) / framesPerSecond) : undefined
    return { image: `${name}.png`, frames: [{ name, rect, pivot, durationMs }] }
  })
  const messages = (sequence.events?.Keyframes ?? []).flatMap(({ Key, Channels }) => {
    const frame = Math.max(
      0,
      keys.findLastIndex((key) => key.Key <= Key),
    )
    return Object.values(Channels).flatMap(({ Events }) => Events.map((name) => ({ frame, userData: { text: name } })))
  })
  // GameMaker loops everything until the game's code stops it, which it does for a death and not for a coin.
  const name = stemOf(file)
  const playsOnce = (namesAState(name) || namesAnEffect(name)) && defaultModeOf(name) === 'once'
  const tag = { name, from: 0, to: frames.length - 1, repeat: playsOnce ? 1 : 0, reverse: false, pingPong: false }
  // A layer holds one notify on a frame, so each message has its own.
  const layers = messages.map((cel) => ({ name: '', cels: [cel] }))
  return { pages, timeline: { tags: [tag], slices: [], layers } }
}
