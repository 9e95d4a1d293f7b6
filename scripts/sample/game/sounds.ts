import { range } from 'es-toolkit'
import { wavOf } from '#testing/formats/wav'
import { chanceAt } from './paint'

const RATE = 22_050

/** A triangle wave that slides in pitch, mixed with noise whose brightness slides too. */
interface Patch {
  durationMs: number
  /** The share of its length that it takes to swell. */
  attack: number
  tone?: { volume: number; fromHz: number; toHz: number }
  /** `from` and `to` go from 0, a rumble, to 1, a hiss. */
  noise?: { volume: number; from: number; to: number }
}

const PATCHES = {
  step: {
    durationMs: 50,
    attack: 0.05,
    tone: { volume: 0.14, fromHz: 150, toHz: 80 },
    noise: { volume: 0.2, from: 0.3, to: 0.1 },
  },
  jump: { durationMs: 150, attack: 0.05, tone: { volume: 0.35, fromHz: 260, toHz: 720 } },
  land: {
    durationMs: 110,
    attack: 0.03,
    tone: { volume: 0.4, fromHz: 130, toHz: 50 },
    noise: { volume: 0.4, from: 0.2, to: 0.04 },
  },
  swing: { durationMs: 150, attack: 0.3, noise: { volume: 0.55, from: 0.7, to: 0.08 } },
  thrust: {
    durationMs: 260,
    attack: 0.1,
    tone: { volume: 0.2, fromHz: 1500, toHz: 1100 },
    noise: { volume: 0.6, from: 0.6, to: 0.03 },
  },
} satisfies Record<string, Patch>

export type Sound = keyof typeof PATCHES

function synthesise({ durationMs, attack, tone, noise }: Patch): Uint8Array {
  const count = Math.round((durationMs * RATE) / 1000)
  let [phase, filtered] = [0, 0]
  const samples = range(count).map((at) => {
    const share = at / count
    const slide = (from: number, to: number): number => from + (to - from) * share
    if (tone) phase = (phase + slide(tone.fromHz, tone.toHz) / RATE) % 1
    if (noise) filtered += (2 * chanceAt(11, at) - 1 - filtered) * slide(noise.from, noise.to)
    const loudness = share < attack ? share / attack : ((1 - share) / (1 - attack)) ** 2
    const wave = (4 * Math.abs(phase - 0.5) - 1) * (tone?.volume ?? 0) + filtered * (noise?.volume ?? 0)
    return Math.round(128 + 127 * loudness * wave)
  })
  return wavOf(samples, RATE)
}

/** WAV files, each named as the notify that plays it. */
export const sounds = (): [name: string, wav: Uint8Array][] =>
  Object.entries(PATCHES).map(([name, patch]) => [name, synthesise(patch)])
