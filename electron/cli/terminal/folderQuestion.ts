import { isWithin } from '#shared/base/paths'
import { InputError } from '#shared/base/problems'
import { t } from '#shared/messages/translate'
import type { NamedFolder } from '../../io/allowedFolders'
import { realPathOf } from '../../io/realPath'

/** Resolves to the line that the user typed, or to null when nobody is there to ask. */
type Ask = (question: string) => Promise<string | null>

// On a Korean keyboard, the Y key types ㅛ.
const YES = /^(y|yes|ㅛ|예|네)$/i

/** Whether a file may have us write outside its workspace: by `--allow-folder`, or else by asking. */
export async function askAboutFolder(named: NamedFolder, flagged: string[], ask: Ask): Promise<boolean> {
  const { namedBy, folder } = named
  if (flagged.some((allowed) => isWithin(realPathOf(allowed), folder))) return true
  const answer = await ask(t('trust.terminalQuestion', { namedBy, folder }))
  if (answer === null) throw new InputError(namedBy, 'trust.needsFlag', { folder })
  return YES.test(answer.trim())
}
