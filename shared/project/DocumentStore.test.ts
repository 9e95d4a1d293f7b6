import { describe, expect, test } from 'vitest'
import { isDirty } from './openDocument'
import { conflictsOf } from '../document/storedConflicts'
import { mapOf, rock } from '#testing/maps/lettered'
import { createMap, createObject, createObjectLayer } from '../map/create'
import { markCollision } from '../map/edits/tiles'
import { addTileset, removeTileset, shareTileset, updateTileset } from '../map/edits/tilesets'
import { createSprite } from '../sprite/create'
import { DocumentStore } from './DocumentStore'

const FILE = '/game/rock.tileset.json'
const blank = rock({ tiles: new Map() })
const marking =
  (key, kind = 'blocked') =>
  (tileset) =>
    markCollision(tileset, [key], kind)
const through = (edit) => (map) => updateTileset(map, map.tilesets[0].id, edit)
const marked = (tileset) => [...tileset.tiles.keys()].sort((a, b) => a - b)

function twoMaps() {
  const store = new DocumentStore()
  const [cave, mine] = ['cave', 'mine'].map((name) =>
    store.add({ name, file: `/game/${name}.map.json`, content: createMap(blank, {}, FILE) }),
  )
  const save = (document) => store.unsavedWith(document).map((each) => (store.markSaved(each, { ...each }), each.name))
  const seenIn = (map) => marked(store.resolve(map).tilesets[0].tileset)
  return { store, cave, mine, tileset: store.find(FILE), save, seenIn }
}

describe('a shared tileset', () => {
  test('is held once, and an edit through one map shows in every other', () => {
    const { store, cave, mine, tileset, seenIn } = twoMaps()
    const before = cave.content
    store.edit(cave, through(marking(1)))
    expect([seenIn(cave), seenIn(mine), marked(tileset.content)]).toEqual([[1], [1], [1]])
    expect(cave.content).toBe(before)
    expect(before.tilesets[0]).toMatchObject({ shared: { file: FILE }, tileset: { tiles: { size: 0 } } })
    expect(store.resolve(mine)).toBe(store.resolve(mine))
    expect([store.unsavedWith(cave), store.unsavedWith(mine)]).toEqual([[tileset], []])
  })

  test('changes with its map in one undo step', () => {
    const { store, cave, seenIn } = twoMaps()
    store.edit(cave, (map) => ({ ...through(marking(1))(map), background: '#000000' }))
    store.undo(cave)
    expect([seenIn(cave), cave.content.background, store.unsavedWith(cave), cave.past]).toEqual([[], undefined, [], []])
    store.redo(cave)
    expect([seenIn(cave), cave.content.background]).toEqual([[1], '#000000'])
  })

  test('keeps what others did to it when one map is undone past a save, and saved', () => {
    const { store, cave, mine, tileset, save } = twoMaps()
    store.edit(cave, (map) => ({ ...map, background: '#000000' }))
    store.edit(cave, through(marking(1)))
    expect(save(cave)).toEqual(['rock', 'cave'])
    store.edit(mine, through(marking(2)))
    expect(save(mine)).toEqual(['rock'])
    store.mergeFile(tileset, marking(3)(tileset.saved))

    store.undo(cave)
    expect([save(cave), marked(tileset.saved)]).toEqual([['rock'], [2, 3]])
    store.undo(cave)
    expect([save(cave), marked(tileset.saved)]).toEqual([['cave'], [2, 3]])
    store.redo(cave)
    store.redo(cave)
    expect(marked(tileset.content)).toEqual([1, 2, 3])
  })

  test('keeps a mark that someone has changed again since the step that is undone', () => {
    const { store, cave, tileset } = twoMaps()
    store.edit(cave, through(marking(1)))
    store.edit(tileset, marking(1, 'hazard'))
    store.undo(cave)
    expect(tileset.content.tiles.get(1)).toEqual({ collision: 'hazard' })
  })

  test('follows a gesture in every map, and is as it was once that is cancelled', () => {
    const { store, cave, mine, tileset, seenIn } = twoMaps()
    const drag = store.begin(cave)
    drag.preview(through(marking(1)))
    drag.preview(through(marking(2)))
    expect([seenIn(mine), store.isInGesture(tileset), store.isInGesture(mine)]).toEqual([[2], true, false])
    drag.cancel()
    expect([seenIn(mine), store.unsavedWith(cave), cave.past]).toEqual([[], [], []])
  })

  test('is not overwritten by the older copy with which another map adds it', () => {
    const { store, cave, seenIn } = twoMaps()
    store.edit(cave, through(marking(1)))
    const empty = store.add({ name: 'new', file: null, content: createMap() })
    store.edit(empty, (map) => addTileset(map, blank, { file: FILE }))
    expect([seenIn(empty), store.unsavedWith(empty)]).toEqual([[1], [empty]])
  })

  test('that was moved out of a map is saved with it, unless that is undone', () => {
    const store = new DocumentStore()
    const cave = store.add({ name: 'cave', file: null, content: mapOf(['a']) })
    store.edit(cave, (map) => shareTileset(map, map.tilesets[0].id, FILE))
    expect(store.unsavedWith(cave).map(({ file }) => file)).toEqual([FILE, null])
    store.undo(cave)
    store.keepOnly([cave])
    expect(store.unsavedWith(cave)).toEqual([])
    store.redo(cave)
    expect(store.resolve(cave).tilesets[0].tileset).toEqual(mapOf(['a']).tilesets[0].tileset)
  })

  test('is missing once it is removed, and no edit reaches its stand-in', () => {
    const { store, cave, tileset } = twoMaps()
    store.remove(tileset)
    store.edit(cave, through(marking(1)))
    expect([store.resolve(cave).tilesets[0].shared.isMissing, store.find(FILE), cave.past]).toEqual([
      true,
      undefined,
      [],
    ])
  })
})

describe('a file that has changed', () => {
  test('is merged with the unsaved work, which stays unsaved', () => {
    const { store, cave, tileset } = twoMaps()
    store.edit(cave, through(marking(1)))
    store.mergeFile(tileset, marking(2)(blank))
    expect([marked(tileset.content), store.unsavedWith(cave)]).toEqual([[1, 2], [tileset]])
  })

  test.each([
    [true, ['blocked', 'blocked', 'hazard'], [{ ours: 'blocked', theirs: 'hazard' }]],
    [false, ['hazard', undefined, 'hazard'], []],
  ])('keeps both sides of a conflict, in one undo step, if the work is kept: %s', (keepsWork, kinds, conflicts) => {
    const { store, tileset } = twoMaps()
    store.edit(tileset, (each) => markCollision(each, [1, 2], 'blocked'))
    const ours = tileset.content
    store.mergeFile(tileset, markCollision(blank, [1, 3], 'hazard'), { keepsWork })
    expect([1, 2, 3].map((key) => tileset.content.tiles.get(key)?.collision)).toEqual(kinds)
    expect([conflictsOf(tileset.content), isDirty(tileset)]).toMatchObject([conflicts, keepsWork])
    store.undo(tileset)
    expect(tileset.content).toBe(ours)
  })
})

test('a refresh needs no save and is no undo step, and undoing past it asks for another', () => {
  const { store, cave, tileset, save } = twoMaps()
  store.edit(cave, through(marking(1)))
  save(cave)
  store.follow(tileset, { ...tileset.content, image: { ...blank.image, width: 96 } })
  expect([isDirty(tileset), tileset.past, store.resolve(cave).tilesets[0].tileset.image.width]).toEqual([false, [], 96])
  store.undo(cave)
  expect([tileset.content, tileset.isStale]).toEqual([blank, true])
})

test('documents are released once nothing that is viewed refers to them, or could after an undo', () => {
  const { store, cave, mine } = twoMaps()
  const [hero, sword] = ['/game/hero.sprite.json', '/game/sword.sprite.json']
  store.add({ name: 'hero', file: hero, content: createSprite({ attachments: [{ socket: 'hand', file: sword }] }) })
  store.add({ name: 'sword', file: sword, content: createSprite({}) })
  const objects = [createObject({ x: 0, y: 0, shape: { kind: 'sprite', file: hero } })]
  store.edit(cave, (map) => ({ ...map, layers: [createObjectLayer({ name: 'things', objects })] }))
  store.edit(mine, (map) => removeTileset(map, map.tilesets[0].id))
  const keeping = (...viewed) => (store.keepOnly(viewed), store.documents.map(({ name }) => name).sort())
  expect(keeping(cave, mine)).toEqual(['cave', 'hero', 'mine', 'rock', 'sword'])
  expect(keeping(mine)).toEqual(['mine', 'rock'])
  expect(keeping()).toEqual([])
})
