import { expect, it } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { host } from '#testing/host'
import { drawn, png } from '#testing/images'
import { importSource } from '../import/importSource'
import { thumbnailOf } from './thumbnail'

it('shows a character standing, whichever animation comes first', async () => {
  const folder = temporaryFolder({
    'hero/dust_strip2.png': png(drawn('rrgg', 'rrgg')),
    'hero/idle_strip3.png': png(drawn('rrggbb', 'rrggbb')),
  })
  const [{ content }] = (await importSource(folder, host)).documents
  expect(content.animations.map(({ name }) => name)).toEqual(['dust', 'idle'])
  const thumbnail = await thumbnailOf({ file: `${folder}/hero/dust_strip2.png`, side: 8, unsaved: content }, host)
  expect(thumbnail.durationsMs).toHaveLength(3)
})
