const SAMPLES_PER_MS = 8

/** A mono WAV of a fading tone. Tests tell sounds apart by their length. */
export function wav(durationMs: number) {
  const samples = Array.from({ length: durationMs * SAMPLES_PER_MS }, (_, at) =>
    Math.round(128 + 100 * Math.sin(at / 3) * (1 - at / (durationMs * SAMPLES_PER_MS))),
  )
  const header = Buffer.alloc(44)
  header.write('RIFF    WAVEfmt ')
  header.write('data', 36)
  const rate = SAMPLES_PER_MS * 1000
  // By offset. Those at 20 and 32 are pairs: PCM in one channel, and one byte of eight bits for a sample.
  const fields = { 4: 36 + samples.length, 16: 16, 20: 0x1_0001, 24: rate, 28: rate, 32: 0x8_0001, 40: samples.length }
  for (const [offset, value] of Object.entries(fields)) header.writeUInt32LE(value, Number(offset))
  return Buffer.concat([header, Buffer.from(samples)])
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
