// What lets a later import add to a document that several imports share, and leave the user's edits alone.

import { dirname, isAbsolute } from 'pathe'
import { z } from 'zod'
import { derivedId } from '../base/ids'
import { compareCodes, foldName } from '../base/names'
import { patched } from '../base/patching'
import { relative } from '../base/paths'
import { isRecord } from '../base/text/parseJson'
import { path } from './fields'
import type { ReferenceVisitor } from './references'

export interface ImportedFrom {
  /** The other program's file. */
  file: string
  /** Of each part, as that file last gave it. */
  hashes: Record<string, string>
}

export const storedImportedFrom = z.object({ file: path, hashes: z.record(z.string(), z.string()) }).optional()

export function visitImportedFrom(from: ImportedFrom | undefined, visit: ReferenceVisitor): ImportedFrom | undefined {
  return from && patched(from, { file: visit({ role: 'origin', to: from.file }).to })
}

/** A three-way comparison, part by part, whose base is the hashes. */
export class PartHashes {
  readonly hashes: Record<string, string>

  /** `file` is the other program's. */
  constructor(
    private readonly file: string,
    earlier?: ImportedFrom,
  ) {
    this.hashes = { ...earlier?.hashes }
  }

  /** Who has changed a part since it was last imported. It then counts as imported as `theirs`. */
  changedBy(key: string, ours: unknown, theirs: unknown): 'user' | 'file' | 'both' | 'nobody' {
    const [base, own, fresh] = [this.#base(key), this.#hashOf(ours), this.#hashOf(theirs)]
    this.hashes[key] = fresh
    if (own === fresh) return 'nobody'
    if (fresh === base) return 'user'
    return own === base ? 'file' : 'both'
  }

  has(key: string): boolean {
    return Object.hasOwn(this.hashes, key)
  }

  forget(key: string): void {
    Reflect.deleteProperty(this.hashes, key)
  }

  isEdited(key: string, ours: unknown): boolean {
    return this.#hashOf(ours) !== this.#base(key)
  }

  record(key: string, value: unknown): void {
    this.hashes[key] = this.#hashOf(value)
  }

  #base(key: string): string {
    return this.hashes[key] ?? this.#hashOf(undefined)
  }

  /** The same on every machine, and after a save. */
  #hashOf(value: unknown): string {
    return derivedId(JSON.stringify(value, (key, each: unknown) => portable(key, each, dirname(this.file))) ?? '')
  }
}

function portable(key: string, value: unknown, folder: string): unknown {
  if (key === 'writtenIn' || key === 'asWritten') return undefined
  if (typeof value === 'string') return isAbsolute(value) ? foldName(relative(folder, value)) : value
  const entries = value instanceof Map ? [...value] : isRecord(value) ? Object.entries(value) : undefined
  return entries ? Object.fromEntries(entries.sort(([a], [b]) => compareCodes(String(a), String(b)))) : value
}
