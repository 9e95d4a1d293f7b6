import { readFileSync } from 'node:fs'
import { join } from 'pathe'
import { expect, test, vi } from 'vitest'
import { framefall } from '#testing/cli/run'
import { temporaryFolder } from '#testing/files'
import { swordsmanFiles } from '#testing/sprites/swordsman'

test("mirrored frames are on pages that only Phaser's own atlas names, unless another format needs them", async () => {
  vi.stubEnv('FRAMEFALL_STATE', temporaryFolder())
  const folder = temporaryFolder(swordsmanFiles())
  const read = (name: string) => JSON.parse(readFileSync(join(folder, 'out', name), 'utf8'))
  const exportAs = (format: string) => framefall(folder, `export ./hero.sprite.json --format ${format} --out ./out`)
  const atlasPages = () => read('hero.phaser.json').textures.map(({ image }) => image)

  await exportAs('framefall')
  const packedOnce = read('hero.json')
  await exportAs('phaser')
  expect(read('hero.json')).toEqual(packedOnce)
  expect(atlasPages()).toEqual(['hero-0.png', 'hero-1.png'])

  await exportAs('aseprite')
  expect(atlasPages()).toEqual(['hero-0.png'])
}, 60_000)
