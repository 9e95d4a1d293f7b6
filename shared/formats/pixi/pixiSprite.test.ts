import { expect, test } from 'vitest'
import { pixiSprite } from './format'

test("PixiJS's own animations list only the clips that lie on one page", () => {
  const size = { x: 0, y: 0, width: 4, height: 4, offsetX: 0, offsetY: 0, sourceWidth: 4, sourceHeight: 4 }
  const animations = Object.entries({ near: [0, 0], far: [1, 1], ['__proto__']: [0, 1] }).map(([name, images]) => {
    const frames = images.map((image) => ({ image, pivot: [2, 4] }))
    return { name, mode: 'once', speed: 1, durations: [10, 20], directions: [{ name: 'default', frames }] }
  })
  const pages = [0, 1].map((page) => ({ image: `elf-${page}.png`, width: 4, height: 4 }))
  const data = { name: 'elf', pages, images: [0, 1].map((page) => ({ page, ...size })), animations }

  const files = pixiSprite({ data, mirrored: new Map() })
  const [second, first] = files.map(({ content }) => JSON.parse(content))
  expect(files.map(({ name }) => name)).toEqual(['elf.pixi-1.json', 'elf.pixi.json'])
  expect(first.animations).toEqual({ near: ['elf/near_0', 'elf/near_1'] })
  expect(second.animations).toEqual({ far: ['elf/far_0', 'elf/far_1'] })
  expect(Object.keys(first.clips)).toEqual(['near', 'far', '__proto__'])
})
