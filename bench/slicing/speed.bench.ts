import { bench } from 'vitest'
import { sliceSheet } from '#shared/imaging/slicing/sliceSheet'
import { tiles, walker } from '#testing/sheets/art'
import { inRows, onGrid } from '#testing/sheets/layOut'

const SHEETS = {
  '128×128 of 32 px sprites': { frames: walker(32, 32, 7), columns: 4 },
  '2048×2048 of 64 px sprites': { frames: walker(64, 64, 7), columns: 32 },
  '2048×2048 of 16 px tiles': { frames: tiles(16, 97), columns: 128 },
  '8192×8192 of 128 px sprites': { frames: walker(128, 128, 7), columns: 64 },
}

for (const [name, { frames, columns }] of Object.entries(SHEETS)) {
  const cells = Array.from({ length: columns ** 2 }, (_, cell) => frames[cell % frames.length])
  const { image } = onGrid(inRows(cells, columns))
  bench(name, () => void sliceSheet(image, 'sheet.png'), { iterations: 3, warmupIterations: 1 })
}
