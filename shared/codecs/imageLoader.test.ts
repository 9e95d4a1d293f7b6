import { describe, expect, it, vi } from 'vitest'
import { host } from '#testing/host'
import { drawn, png } from '#testing/images'
import { ImageLoader } from './imageLoader'

function loaderOf(cachedBytes: number) {
  const read = vi.fn<typeof host.read>(async () => png(drawn('rg')))
  return { read, loader: new ImageLoader({ ...host, read }, cachedBytes) }
}

describe('the image loader', () => {
  it('decodes a file once, even one larger than its cache', async () => {
    const { read, loader } = loaderOf(6)
    await Promise.all([loader.image({ file: '/a' }), loader.image({ file: '/a' })])
    await loader.image({ file: '/a' })
    expect(read).toHaveBeenCalledTimes(1)
  })

  it('forgets the least recently used file when its bytes run out', async () => {
    const { read, loader } = loaderOf(24)
    for (const file of ['a', 'b', 'c', 'a', 'd', 'a', 'b']) await loader.image({ file })
    expect(read.mock.calls.join('')).toBe('abcdb')
  })

  it('tries again after a failure', async () => {
    const { read, loader } = loaderOf(24)
    read.mockResolvedValueOnce(png(drawn('rg')).subarray(0, 40))
    await expect(loader.image({ file: '/a' })).rejects.toThrow('cut short')
    expect(await loader.image({ file: '/a' })).toEqual(drawn('rg'))
  })
})
