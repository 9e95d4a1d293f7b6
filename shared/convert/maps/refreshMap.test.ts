import { join } from 'pathe'
import { expect, test } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { host } from '#testing/host'
import { png } from '#testing/images'
import { createImage } from '../../imaging/image'
import { createMap, createTileset } from '../../map/create'
import { measureImages, NEW_LAYOUT } from './refreshMap'

test.each([
  ['gaps were added', {}, [64, 32], [70, 34], true],
  ['its top grew', {}, [64, 32], [64, 36], true],
  ['its gaps were taken out', { spacing: 2 }, [70, 34], [64, 32], true],
  ['columns and rows were added', {}, [64, 32], [96, 48], false],
  ['a column was added beside spare pixels', {}, [70, 32], [86, 32], false],
  ['its spare pixels were trimmed', {}, [70, 34], [64, 32], false],
  ['a spaced column was added', { margin: 1, spacing: 2 }, [72, 36], [90, 36], false],
  ['it came to fit a cut that was changed first', { margin: 1, spacing: 2 }, [64, 32], [72, 36], false],
])('a tileset’s image warns once, or not at all, when %s', async (_, cut, [width, height], now, warns) => {
  const file = join(temporaryFolder({ 'rock.png': png(createImage(now[0], now[1])) }), 'rock.png')
  const tileset = createTileset({ file, width, height }, { tileWidth: 16, tileHeight: 16, ...cut })
  const values = { before: `${width}×${height}`, now: now.join('×') }
  for (const document of [tileset, createMap(tileset)]) {
    const { content, problems } = await measureImages(document, host)
    expect(problems).toEqual(warns ? [{ severity: 'warning', file, key: NEW_LAYOUT, values }] : [])
    expect((await measureImages(content, host)).problems).toEqual([])
  }
})
