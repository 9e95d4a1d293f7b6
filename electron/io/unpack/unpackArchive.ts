import pLimit from 'p-limit'
import { InputError, warning, type Problem } from '#shared/base/problems'
import type { UnpackReport, UnsureNames } from '#shared/ipc/requests'
import { Destination } from './destination'
import { keyOf, Ledger, type LedgerEntry } from './ledger'
import { Unpacking, type ArchiveToUnpack, type UnpackOptions, type UnpackRun } from './Unpacking'

// One cause, such as a full disk, fails every file: the first few say all that there is to say.
const MAX_LISTED_ERRORS = 10
const MAX_LISTED_READINGS = 5

/** The window may begin an export while it is still following a changed archive. */
const oneAtATime = pLimit(1)

export function emptyReport(errors: Problem[] = []): UnpackReport {
  return { written: [], present: [], removed: [], differs: [], kept: [], unsure: [], errors }
}

/** For the command line, which cannot show the other readings. */
export function unsureNamesWarning({ zip, readings: [used, ...others] }: UnsureNames): Problem {
  const values = { encoding: used.encoding, name: used.names[0] ?? '' }
  const shown = others.slice(0, MAX_LISTED_READINGS).map(({ encoding, names }) => `${encoding} “${names[0]}”`)
  return warning(zip, 'unpack.unsureNames', { ...values, others: shown.join(', ') })
}

/** Writes what is missing. Whatever goes wrong is in the report; only a cancellation is thrown. */
export function unpackArchive(zip: string, into: string, options: UnpackOptions = {}): Promise<UnpackReport> {
  return unpackAll([{ zip, destination: new Destination(into) }], false, options)
}

/** Where two hold the same file, the first provides it. `isListed` says that they are a workspace's. */
export function unpackAll(
  archives: ArchiveToUnpack[],
  isListed: boolean,
  options: UnpackOptions,
): Promise<UnpackReport> {
  return oneAtATime(async () => {
    const ledger = new Ledger(options.temporary ? [] : archives.map(({ destination }) => destination.realPath))
    const run: UnpackRun = { ...options, isListed, ledger, provided: new Set(), report: emptyReport() }
    const unpackings = archives.map((archive) => new Unpacking(archive, run))
    try {
      for (const unpacking of unpackings) await unpacking.extract()
      // Only now, since a file may have gone from one archive to another.
      for (const unpacking of unpackings) await unpacking.noteStrays()
      for (const entry of ledger.entries()) if (!run.provided.has(keyOf(entry))) await drop(entry, unpackings, run)
    } finally {
      if (!options.temporary) await ledger.save()
    }
    const errors = unpackings.flatMap((unpacking, index) => firstFew(unpacking.errors, archives[index]?.zip ?? ''))
    return { ...run.report, errors }
  })
}

/** Works out whose file it was that none of these archives has. That of one unpacked by hand is never removed. */
async function drop(entry: LedgerEntry, all: Unpacking[], { isListed, update }: UnpackRun): Promise<void> {
  const there = all.filter(({ folder }) => folder === entry.folder)
  const owner = there.find((each) => each.owns(entry))
  if (owner) return owner.drop(entry, true)
  if (there.some(({ isRefused }) => isRefused) || !(isListed || update)) return
  // Its archive is no longer listed, or the ledger is too old to name it.
  const isOrphan = isListed && entry.isListed !== false
  const successor = there.find((each) => each.hasSeriesOf(entry.name))
  if (successor) await successor.drop(entry, isOrphan)
  else if (isOrphan) await there[0]?.drop(entry, false)
}

function firstFew(errors: Problem[], zip: string): Problem[] {
  const count = errors.length - MAX_LISTED_ERRORS
  if (count <= 0) return errors
  return [...errors.slice(0, MAX_LISTED_ERRORS), new InputError(zip, 'unpack.moreErrors', { count }).problem]
}
