import { expect, test } from 'vitest'
import { refreshDocument } from '#shared/pipeline/refresh/refreshDocument'
import { parseDocument, serializeDocument } from '#shared/project/documents'
import { withAllFingerprints } from '#shared/sprite/reconcile/mergeBase'
import { Dice } from '#testing/edits/dice'
import { editsOf, FIXTURE_DOCUMENTS, TILED_COLLECTION } from '#testing/edits/documentEdits'
import { FIXTURES, openDocument } from '#testing/fixtures'
import { host } from '#testing/host'
import { documentStore, Tab } from './Tab'

// For a far longer run: FRAMEFALL_EDIT_RUNS=500 npx vitest run randomEdits --testTimeout 0
const RUNS = Number(process.env.FRAMEFALL_EDIT_RUNS ?? 4)
const MOVES_A_RUN = 250

const DOCUMENTS = [...FIXTURE_DOCUMENTS.map((name) => `v1/${name}`), TILED_COLLECTION]

/** Every file that holds the document, with its text. */
function filesOf(content, file) {
  const shared = (content.tilesets ?? []).filter((use) => use.shared)
  const texts = shared.map(({ tileset, shared }) => [shared.file, serializeDocument(tileset, shared.file)])
  return Object.fromEntries([[file, serializeDocument(content, file)], ...texts])
}

/** Saves as the window does, shared tilesets first, onto a disk in memory. */
function save(tab, disk) {
  for (const document of new Set([...documentStore.unsavedWith(tab.source), tab.source])) {
    disk.set(document.file, serializeDocument(document.content, document.file))
    documentStore.markSaved(document, { ...document })
  }
}

/** Opens it as the window does, reading the art again. The art is as it was, so that must change nothing. */
async function reopen({ name, file, content: { kind } }, disk) {
  const content = parseDocument(kind, disk.get(file), file)
  const read = async (path) => (disk.has(path) ? Buffer.from(disk.get(path)) : host.read(path))
  const current = (await refreshDocument({ name, file, content }, { ...host, read })).content
  // Reading a sheet again may restate its slices, as when one was pasted from before its colour key changed.
  return kind === 'sprite' ? { ...content, animations: current.animations } : current
}

/** All that is in memory, not only what a save writes. Order within a `Map` and the sign of zero mean nothing. */
function plain(content) {
  const replacer = (_, value) =>
    value instanceof Map ? Object.fromEntries(value) : value instanceof Uint32Array ? value.join() : value
  return JSON.parse(JSON.stringify(content.kind === 'sprite' ? withAllFingerprints(content) : content, replacer))
}

function makeMove(dice, tab, edit) {
  const repeat = (most, act) => Array.from({ length: dice.int(1, most) }, act)
  const roll = dice.int(0, 19)
  if (roll < 12) return tab.edit(edit, dice.maybe('nudge'))
  if (roll < 14) return repeat(4, () => tab.undo())
  if (roll < 16) return repeat(4, () => tab.redo())
  const gesture = tab.begin()
  const meanwhile = [
    gesture.preview,
    gesture.preview,
    gesture.extend,
    gesture.extend,
    () => tab.edit(edit),
    () => tab.undo(),
  ]
  repeat(4, () => dice.pick(meanwhile)(edit))
  return roll < 19 ? gesture.commit() : gesture.cancel()
}

test.each(DOCUMENTS)('random edits of %s can all be undone, and survive saving all the way', async (name) => {
  const opened = await openDocument(`${FIXTURES}/${name}`)
  const first = filesOf(opened.content, opened.file)
  const [offered, effective] = [new Set(), new Set()]

  for (let seed = 1; seed <= RUNS; seed++) {
    const [dice, tab, disk] = [new Dice(seed * 7919), new Tab(opened), new Map()]
    const [made, earlier] = [[], []]
    function edit(content) {
      const edits = editsOf(dice, content, dice.pick([content, ...earlier]))
      const chosen = dice.pick(Object.keys(edits))
      const edited = edits[chosen]()
      made.push(chosen)
      earlier.push(content)
      offered.add(chosen)
      if (edited !== content) effective.add(chosen)
      return edited
    }

    for (let move = 1; move <= MOVES_A_RUN; move++) {
      makeMove(dice, tab, edit)
      if (move % 10 !== 0) continue
      save(tab, disk)
      const since = made.splice(0).join(', ')
      expect(plain(await reopen(tab.document, disk)), `seed ${seed}, move ${move}, after ${since}`).toEqual(
        plain(tab.content),
      )
    }

    const [last, steps] = [tab.content, tab.store.getState().past.length]
    for (let step = 0; step < steps; step++) tab.undo()
    expect(filesOf(tab.content, opened.file), `seed ${seed}`).toEqual(first)
    for (let step = 0; step < steps; step++) tab.redo()
    expect(tab.content).toEqual(last)
    tab.close()
  }
  // Edits that change nothing would prove nothing.
  expect(effective.size).toBeGreaterThan(0.9 * offered.size)
})
