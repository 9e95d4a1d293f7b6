import { wavOf } from './formats/wav'

const SAMPLES_PER_MS = 8

/** A mono WAV of a fading tone. Tests tell sounds apart by their length. */
export function wav(durationMs: number) {
  const samples = Array.from({ length: durationMs * SAMPLES_PER_MS }, (_, at) =>
    Math.round(128 + 100 * Math.sin(at / 3) * (1 - at / (durationMs * SAMPLES_PER_MS))),
  )
  return wavOf(samples, SAMPLES_PER_MS * 1000)
}

/** With loop points over all of it, as some sound editors leave them. Godot then imports it as looping. */
export function loopingWav(durationMs: number) {
  const loop = Buffer.alloc(68)
  loop.write('smpl')
  // By offset: the chunk's length, the number of loops, and the first one's end.
  const fields = { 4: 60, 36: 1, 56: durationMs * SAMPLES_PER_MS - 1 }
  for (const [offset, value] of Object.entries(fields)) loop.writeUInt32LE(value, Number(offset))
  const file = Buffer.concat([wav(durationMs), loop])
  file.writeUInt32LE(file.length - 8, 4)
  return file
}

/** Run in a page, it lists in `window.heard` each sound that is started, as its length and how far into it, in ms. */
export function listenToSounds() {
  window.heard = []
  const start = Reflect.get(AudioBufferSourceNode.prototype, 'start')
  AudioBufferSourceNode.prototype.start = function (when, offset = 0, ...rest) {
    window.heard.push([Math.round(this.buffer.duration * 1000), Math.round(offset * 1000)])
    start.call(this, when, offset, ...rest)
  }
}
