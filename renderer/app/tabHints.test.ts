import { expect, it } from 'vitest'
import { tabHints } from './tabHints'

const tab = (folder, kind = 'sprite', name = 'idle') => ({
  name,
  kind,
  path: folder && `${folder}/${name}.${kind}.json`,
})

it.each([
  ['nothing where names differ', [tab('/a'), tab('/b', 'sprite', 'run')], [undefined, undefined]],
  ['the folder', [tab('/game/hero'), tab('/game/bat')], ['hero', 'bat']],
  ['as many folders as it takes', [tab('/hero/art'), tab('/bat/art'), tab('/bat')], ['hero/art', 'bat/art', 'bat']],
  ['the kind', [tab('/a', 'map'), tab('/a', 'tileset')], ['.map.json', '.tileset.json']],
  ['a number, where nothing else does', [tab(undefined), tab('/a'), tab('/a')], ['(1)', '(2)', '(3)']],
])('tells tabs apart by %s', (_, tabs, hints) => {
  expect(tabHints(tabs)).toEqual(hints)
})
