import { memoize } from 'es-toolkit'
import { stemOf } from '../base/names'
import type { Content } from './documents'
import { withMovedPaths, type MovePath } from './moves'
import { isOneRevision, joinRevisions, type StoreEntry, type UndoStep } from './openDocument'

/** Rewrites every path in these documents and their histories. Gives those whose file or content has changed. */
export function followMoves(entries: StoreEntry[], moved: MovePath): StoreEntry[] {
  // History knows a content by its identity, so each is converted once.
  const follow = memoize((content: Content) => withMovedPaths(content, moved))
  const [steps, lists] = [new Set<UndoStep>(), ['past', 'future', 'unsavedTogether'] as const]
  for (const entry of entries) for (const list of lists) for (const step of entry[list]) steps.add(step)
  for (const step of steps) {
    const changes = [...step]
    step.clear()
    for (const [key, change] of changes)
      step.set(key && moved(key), { ...change, before: follow(change.before), after: follow(change.after) })
  }

  return entries.filter((entry) => {
    const { file, content, saved } = entry
    for (const files of [entry.knownParts, entry.editedParts]) {
      const after = Array.from(files, (part) => moved(part))
      files.clear()
      for (const part of after) files.add(part)
    }
    entry.content = follow(content)
    entry.saved = saved && follow(saved)
    if (saved && isOneRevision(content, saved)) joinRevisions(follow(saved), follow(content))
    if (file !== null && moved(file) !== file) Object.assign(entry, { file: moved(file), name: stemOf(moved(file)) })
    return entry.file !== file || entry.content !== content
  })
}
