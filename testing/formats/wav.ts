/** A mono WAV of samples from 0 to 255. */
export function wavOf(samples: number[], rate: number) {
  const header = Buffer.alloc(44)
  header.write('RIFF    WAVEfmt ')
  header.write('data', 36)
  // By offset. Those at 20 and 32 are pairs: PCM in one channel, and one byte of eight bits for a sample.
  const fields = { 4: 36 + samples.length, 16: 16, 20: 0x1_0001, 24: rate, 28: rate, 32: 0x8_0001, 40: samples.length }
  for (const [offset, value] of Object.entries(fields)) header.writeUInt32LE(value, Number(offset))
  return Buffer.concat([header, Buffer.from(samples)])
}
