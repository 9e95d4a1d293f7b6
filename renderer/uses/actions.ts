import { TextSearch } from 'lucide-react'
import type { Subject } from '#shared/uses/subject'
import { actionOn, type Action } from '../actions/action'
import type { Tab } from '../documents/Tab'
import { findUses } from './findUses'

/** An action that finds the uses of whatever `subjectOf` gives. */
export function findingUses<Context>(
  subjectOf: (context: Context) => Subject | undefined,
  parts: Partial<Omit<Action<Context>, 'run'>> = {},
): Action<Context> {
  return actionOn(subjectOf, { label: 'uses.find', icon: TextSearch, ...parts }, (_, subject) => findUses(subject))
}

export function documentSubject({ document: { file } }: Tab): Subject | undefined {
  return file === null ? undefined : { kind: 'file', path: file }
}
