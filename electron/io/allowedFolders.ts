import { join } from 'pathe'
import { z } from 'zod'
import { isWithin } from '#shared/base/paths'
import { InputError } from '#shared/base/problems'
import { realPathOf } from './realPath'
import { readState, stateFolder } from './stateFolder'
import { writeAtomically } from './writeAtomically'

/** A place to write that a file asks for, rather than the user: an export target, or an archive's `into`. */
export interface NamedFolder {
  namedBy: string
  workspace: string
  folder: string
}

/** Puts the question to the user. The paths are real ones, so a link cannot disguise where they lead. */
export type ConfirmFolder = (named: NamedFolder) => Promise<boolean>

const storedAnswers = z.array(z.object({ workspace: z.string(), folder: z.string() }))

type Answer = z.infer<typeof storedAnswers>[number]

/** Throws unless the folder is in the workspace, was allowed for it before, or is confirmed now. */
export async function requireAllowed(named: NamedFolder, confirm?: ConfirmFolder): Promise<void> {
  const [workspace, folder] = [realPathOf(named.workspace), realPathOf(named.folder)]
  if (isAllowed({ workspace, folder })) return
  if (!(await confirm?.({ ...named, workspace, folder }))) {
    throw new InputError(named.namedBy, 'trust.notAllowed', { folder })
  }
  await allowFolder(workspace, folder)
}

/** Remembers that this workspace may write in this folder and below it. */
export async function allowFolder(workspace: string, folder: string): Promise<void> {
  const answer = { workspace: realPathOf(workspace), folder: realPathOf(folder) }
  if (isAllowed(answer)) return
  // A build machine with a read-only home can still write; it is only asked again.
  await writeAtomically(answersFile(), `${JSON.stringify([...readAnswers(), answer], null, 2)}\n`).catch(
    () => undefined,
  )
}

function isAllowed({ workspace, folder }: Answer): boolean {
  const covers = (answer: Answer): boolean => answer.workspace === workspace && isWithin(answer.folder, folder)
  return isWithin(workspace, folder) || readAnswers().some(covers)
}

/** A missing or damaged list allows nothing. */
function readAnswers(): Answer[] {
  return readState(answersFile(), storedAnswers) ?? []
}

function answersFile(): string {
  return join(stateFolder(), 'allowed-folders.json')
}
