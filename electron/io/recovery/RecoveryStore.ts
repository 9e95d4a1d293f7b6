import { existsSync } from 'node:fs'
import { open, readFile, rm, stat, writeFile } from 'node:fs/promises'
import { promisify } from 'node:util'
import { Deserializer, Serializer } from 'node:v8'
import { constants, deflate, inflate } from 'node:zlib'
import { memoize } from 'es-toolkit'
import pLimit from 'p-limit'
import { basename, extname, join } from 'pathe'
import { stemOf } from '#shared/base/names'
import { warning, type Problem } from '#shared/base/problems'
import type { Content } from '#shared/project/documents'
import { withMovedPaths } from '#shared/project/moves'
import { withChanges, type Change } from '#shared/project/recovery/changes'
import {
  entriesFor,
  journalEntry,
  type JournalEntry,
  type RecoveredWork,
  type Work,
} from '#shared/project/recovery/journal'
import { pathsOfTab, withTabPaths } from '#shared/project/recovery/session'
import { upgradeWork } from '#shared/project/recovery/upgrade'
import { onDisk } from '../diskError'
import { placeNow } from '../fileHistory'
import { namesIn } from '../listFiles'
import type { Rewrite } from '../rewrites'
import { ensureFolder, renamePatiently, syncFolder, writeAtomically } from '../writeAtomically'

const [JOURNAL, DRAFT, DAMAGED, COMMITTED] = ['.journal', '.draft', '.damaged', '.committed']
const SLACK_BYTES = 4 * 2 ** 20

interface Replayed {
  work: RecoveredWork
  isOld: boolean
}

/** The file whose presence makes a joint edit count in the journals. It is written with that edit's other files. */
export function commitOf(jointEdit: string, folder: string): Rewrite {
  return { file: join(folder, jointEdit + COMMITTED), fingerprint: null, text: '' }
}

/** A folder with one journal for each document: a whole document, and then what each revision changed. */
export class RecoveryStore {
  readonly #inTurn = pLimit(1)
  /** The size of each journal when it became whole. One that is not here is still a draft. */
  readonly #firstBytes = new Map<string, number>()

  constructor(private readonly folder: string) {}

  /** A mark is on the disk when this resolves. An overgrown journal is worth beginning again. */
  append(entry: JournalEntry): Promise<{ isOvergrown: boolean }> {
    return this.#inTurn(() => onDisk(this.folder, () => this.#append(entry)))
  }

  forget(id: string): Promise<void> {
    return this.#inTurn(async () => {
      this.#firstBytes.delete(id)
      for (const ending of [DRAFT, JOURNAL]) await rm(this.#fileOf(id, ending), { force: true })
    })
  }

  /** The unsaved work, which stays here until it is forgotten. What is of no more use is cleared away. */
  recover(): Promise<{ work: RecoveredWork[]; problems: Problem[] }> {
    return this.#inTurn(async () => {
      const found: Replayed[] = []
      const problems: Problem[] = []
      const forEach = async (ending: string, act: (id: string) => Promise<unknown>): Promise<void> => {
        for (const name of namesIn(this.folder).filter((each) => extname(each) === ending)) {
          await act(basename(name, ending)).catch(() =>
            problems.push(warning(join(this.folder, name), 'recovery.unreadable')),
          )
        }
      }
      await forEach(DRAFT, (id) => this.#settleDraft(id))
      await forEach(JOURNAL, async (id) => found.push(...(await this.#read(id, problems))))
      // A journal that is to be tried again may need any of them.
      const hasReadAll = problems.every(({ key }) => key !== 'recovery.unreadable')
      await forEach(COMMITTED, async (id) => {
        if (hasReadAll && found.every(({ work }) => work.jointEdit !== id)) await rm(this.#fileOf(id, COMMITTED))
      })
      return { work: await this.#upgrade(found), problems }
    })
  }

  /** Rewrites old journals at once, since a map's next one would no longer hold its edits to shared tilesets. */
  async #upgrade(found: Replayed[]): Promise<RecoveredWork[]> {
    const old = found.flatMap(({ work, isOld }) => (isOld ? work : []))
    const current = found.flatMap(({ work, isOld }) => (isOld ? [] : work))
    const work = upgradeWork(old, current)
    try {
      for (const each of work.filter((each) => !current.includes(each))) {
        const { content: _, saved: __, elsewhere: ___, ...mark } = each
        for (const entry of entriesFor(undefined, each, mark)) await this.#append(entry)
      }
    } catch {
      // The old journals that are left still hold all of it, and the window reports a disk that refuses its copies.
    }
    return work
  }

  async #append(entry: JournalEntry): Promise<{ isOvergrown: boolean }> {
    const { id, isFirst, mark } = entry
    if (mark?.isPartial) {
      // Without its source it is worth less than the journal that it would replace.
      if (pathsOfTab(mark).every(existsSync))
        await writeAtomically(this.#fileOf(id, JOURNAL), await encodeRecord(entry))
      return { isOvergrown: false }
    }
    if (isFirst) {
      this.#firstBytes.delete(id)
      ensureFolder(this.folder)
    }
    const firstBytes = this.#firstBytes.get(id)
    const file = this.#fileOf(id, firstBytes === undefined ? DRAFT : JOURNAL)
    const size = await addRecord(file, entry)
    if (firstBytes === undefined && mark) {
      // The old journal stays for as long as this revision may not count.
      if (!mark.jointEdit) {
        await renamePatiently(file, this.#fileOf(id, JOURNAL))
        this.#firstBytes.set(id, size)
      }
      await syncFolder(this.folder)
    }
    return { isOvergrown: size > 2 * (firstBytes ?? size) + SLACK_BYTES }
  }

  async #settleDraft(id: string): Promise<void> {
    const file = this.#fileOf(id, DRAFT)
    const { last } = await replay(await readFile(file), this.folder)
    await (last ? renamePatiently(file, this.#fileOf(id, JOURNAL)) : rm(file))
  }

  async #read(id: string, problems: Problem[]): Promise<Replayed[]> {
    const file = this.#fileOf(id, JOURNAL)
    const bytes = await readFile(file)
    const { last, isOld, isSound } = await replay(bytes, this.folder)
    if (!isSound) {
      const aside = this.#fileOf(id, DAMAGED)
      await writeFile(aside, bytes).catch(() => undefined)
      problems.push(
        last ? warning(last.file ?? last.name, 'recovery.partlyDamaged') : warning(aside, 'recovery.damaged'),
      )
    }
    if (last?.isDirty) {
      const work = isOld ? last : afterMovesSince(last, last.pathsAsOfMs ?? (await stat(file)).mtimeMs)
      return [{ work: { ...work, id }, isOld }]
    }
    await rm(file)
    return []
  }

  #fileOf(id: string, ending: string): string {
    return join(this.folder, id + ending)
  }
}

/** A journal is a moment behind a move, and a move that was killed is finished only at the next start. */
function afterMovesSince(work: RecoveredWork, keptAtMs: number): RecoveredWork {
  const moved = memoize((path: string) => placeNow(path, keptAtMs))
  const { file, origin } = withTabPaths(work, moved)
  const name = file === null || file === work.file ? work.name : stemOf(file)
  const follow = (content: Content): Content => withMovedPaths(content, moved)
  const elsewhere = work.elsewhere?.map((change) => ({
    ...change,
    file: moved(change.file),
    before: follow(change.before),
    after: follow(change.after),
  }))
  return {
    ...work,
    name,
    file,
    origin,
    content: follow(work.content),
    saved: work.saved && follow(work.saved),
    elsewhere,
  }
}

/** Resolves to the file's new size. */
async function addRecord(file: string, entry: JournalEntry): Promise<number> {
  const record = await encodeRecord(entry)
  const handle = await open(file, entry.isFirst ? 'w' : 'r+')
  try {
    const { size } = await handle.stat()
    // A disk that is filling up takes a part, and refuses only the next.
    for (let done = 0; done < record.length;) {
      done += (await handle.write(record, done, record.length - done, size + done)).bytesWritten
    }
    if (entry.mark) await handle.sync()
    return size + record.length
  } finally {
    await handle.close()
  }
}

/** The last whole revision that counts. A journal has one from the start, so one without is damaged. */
async function replay(
  bytes: Buffer,
  folder: string,
): Promise<{ last?: RecoveredWork; isOld: boolean; isSound: boolean }> {
  let last: RecoveredWork | undefined
  let [work, saved]: [unknown, Work['saved']] = [undefined, undefined]
  let isOld = false
  const pending: Change[] = []
  try {
    for await (const record of decodeRecords(bytes)) {
      const { version, changes, isSaved, mark } = journalEntry.parse(record)
      pending.push(...changes)
      isOld = version === undefined
      if (!mark && !isSaved) continue
      work = withChanges(work, pending.splice(0))
      if (!mark) saved = (work as Work).content
      else if (!mark.jointEdit || existsSync(commitOf(mark.jointEdit, folder).file))
        last = { ...mark, saved, ...(work as Work) }
    }
    return { last, isOld, isSound: last !== undefined }
  } catch {
    return { last, isOld, isSound: false }
  }
}

// A record is its length, then a value, deflated. zlib's checksum tells a sound one from a damaged one.

const LENGTH_BYTES = 4

async function encodeRecord(value: unknown): Promise<Buffer> {
  // Not `v8.serialize`, whose typed arrays come back as views of the whole record.
  const serializer = new Serializer()
  serializer.writeHeader()
  serializer.writeValue(value)
  const body = await promisify(deflate)(serializer.releaseBuffer(), { level: constants.Z_BEST_SPEED })
  const length = Buffer.alloc(LENGTH_BYTES)
  length.writeUInt32LE(body.length)
  return Buffer.concat([length, body])
}

/** Ends quietly at a record that was cut short, as a kill leaves the last one. Throws at one that is damaged. */
async function* decodeRecords(bytes: Buffer): AsyncGenerator {
  for (let start = LENGTH_BYTES; start <= bytes.length;) {
    const end = start + bytes.readUInt32LE(start - LENGTH_BYTES)
    if (end > bytes.length) return
    const deserializer = new Deserializer(await promisify(inflate)(bytes.subarray(start, end)))
    deserializer.readHeader()
    yield deserializer.readValue()
    start = end + LENGTH_BYTES
  }
}
