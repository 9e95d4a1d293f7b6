import { readFileSync, writeFileSync } from 'node:fs'
import { drawn, png } from '../images'

/** A 12×12 frame with a transparent border, which differs for each `seed` below 100. */
export function numberedFrame(seed: number) {
  const pixelAt = (x, y) => (x % 11 === 0 || y % 11 === 0 ? '.' : (y - 1) * 10 + x - 1 === seed ? 'r' : 'g')
  const twelve = Array.from({ length: 12 }, (_, index) => index)
  return png(drawn(...twelve.map((y) => twelve.map((x) => pixelAt(x, y)).join(''))))
}

/** The frame folders of `hero` and `orc`, each with two frames of `idle` and of `run`. */
export function smallRoster(folder: string) {
  const names = ['hero', 'orc'].flatMap((who) => ['idle/0', 'idle/1', 'run/0', 'run/1'].map((at) => `${who}/${at}`))
  return Object.fromEntries(names.map((name, index) => [`${folder}/${name}.png`, numberedFrame(index)]))
}

export function rememberTargets(document: string, exports: object[]) {
  writeFileSync(document, JSON.stringify({ ...JSON.parse(readFileSync(document, 'utf8')), exports }))
}
