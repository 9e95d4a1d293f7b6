// The sounds that notifies play: decoded once, and read again when their files change.

import { create } from 'zustand'
import { persist } from 'zustand/middleware'
import { decodeSound, Speaker } from '#shared/adapters/Speaker'
import { InputError, toProblem, type Problem } from '#shared/base/problems'
import type { Content } from '#shared/project/documents'
import { soundsOf } from '#shared/sprite/lookup'
import { call } from '../bridge/call'

export const useMute = create(persist(() => ({ isMuted: false }), { name: 'mute' }))

export const speaker = new Speaker()
useMute.subscribe(({ isMuted }) => isMuted && speaker.stop())

const sounds = new Map<string, Promise<AudioBuffer>>()

/** Throws the reason why it cannot be played. */
export async function readSound(file: string): Promise<AudioBuffer> {
  const bytes = await call('readSound', { file })
  return decodeSound(bytes.slice().buffer).catch(() => {
    throw new InputError(file, 'browser.badSound')
  })
}

/** Resolves to a warning for each of a sprite's sounds that cannot be played. */
export async function loadSounds(content: Content): Promise<Problem[]> {
  const loads = (content.kind === 'sprite' ? soundsOf(content) : []).map((file) =>
    soundIn(file).then(
      () => [],
      (error: unknown): Problem[] => [{ ...toProblem(error, file), severity: 'warning' }],
    ),
  )
  return (await Promise.all(loads)).flat()
}

/** One that is still being read starts that much further in. `loadSounds` reports one that cannot be. */
export function playSound(file: string, lateMs: number): void {
  const askedAtMs = performance.now()
  soundIn(file).then(
    (sound) => useMute.getState().isMuted || speaker.play(sound, lateMs + performance.now() - askedAtMs),
    () => undefined,
  )
}

export function forgetSounds(isStale: (file: string) => boolean): void {
  for (const file of sounds.keys()) if (isStale(file)) sounds.delete(file)
}

function soundIn(file: string): Promise<AudioBuffer> {
  const sound = sounds.get(file) ?? readSound(file)
  sounds.set(file, sound)
  return sound
}
