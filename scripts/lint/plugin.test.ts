import { expect, test } from 'vitest'
import { faultOf } from './plugin.mjs'

test.each([
  ['shared/map/edits/paint.ts', '../model'],
  ['shared/map/edits/paint.ts', './layers'],
  ['shared/pipeline/import/importSource.ts', '../../formats/tiled/read/parseTiled'],
  ['electron/cli/run.ts', '#shared/base/problems'],
  ['shared/map/model.ts', 'zod'],
])('%s may import %s', (file, specifier) => {
  expect(faultOf(file, specifier)).toBeUndefined()
})

test.each([
  ['shared/map/model.ts', './edits/paint', 'In shared/map, "edits" is not below "."'],
  ['shared/formats/phaser/format.ts', '../tiled/read/parseTiled', '"tiled" is not below "phaser"'],
  ['shared/base/text/parseJson.ts', '../../map/edits/paint', 'In shared, "map" is not below "base"'],
  ['electron/io/listFiles.ts', '../../renderer/ui/theme', '"renderer" is not below "electron"'],
  ['shared/novel/thing.ts', '../base/ids', 'Give "novel" a level within shared'],
  ['shared/map/model.ts', '#testing/maps/lettered', 'Give "testing" a level'],
])('%s may not import %s', (file, specifier, message) => {
  expect(faultOf(file, specifier)).toContain(message)
})
