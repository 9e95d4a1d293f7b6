// People edit framefall.json by hand. So its merge keeps their comments and layout, and marks conflicts as git does.

import { difference, union } from 'es-toolkit'
import { visit, type JSONPath } from 'jsonc-parser'
import { failure, InputError, type Problem } from '../../base/problems'
import { isRecord, parseJson } from '../../base/text/parseJson'
import { mergeTargets } from '../../document/commonFields'
import type { Json } from '../../document/gate'
import { isSame, listBy, mergeDeep, mergeSparse, type Conflict, type Rules, type Sides } from '../../document/merge'
import { t } from '../../messages/translate'
import { parseWorkspaceConfig, withValue, type ListedArchive } from './config'

export interface ConfigVersion {
  text: string
  json: Json
  comments: string[]
}

const RULES: Rules = {
  archives: listBy<ListedArchive>(
    ({ zip }) => zip,
    mergeDeep,
    ({ zip }) => zip,
  ),
  notes: listBy<{ document: string }>(
    ({ document }) => document,
    mergeDeep,
    ({ document }) => document,
  ),
  targets: mergeTargets,
  body: mergeSparse,
  collision: mergeSparse,
  export: mergeSparse,
}

export function readConfigVersion(text: string, file: string): ConfigVersion {
  parseWorkspaceConfig(text, file)
  const json = parseJson(text, file) as Json
  if ('format' in json) throw new InputError(file, 'files.unknownSource')
  return { text, json, comments: commentsIn(text) }
}

/** `byLine` is git's own merge of the three, which is taken wherever it is right. */
export function mergeConfigs(
  { base, ours, theirs }: Sides<ConfigVersion>,
  byLine: string,
  file: string,
): { text: string; problems: Problem[] } {
  const conflicts: Conflict[] = []
  const json = mergeDeep(
    { base: base?.json ?? {}, ours: ours.json, theirs: theirs.json },
    { path: [], conflicts, rules: RULES },
  )
  const removed = [ours, theirs].flatMap(({ comments }) => difference(base?.comments ?? [], comments))
  const comments = difference(union(ours.comments, theirs.comments), removed)

  const candidates = [byLine, ...[ours, theirs].map((side) => withChanges(side.text, side.json, json, []))]
  const text = candidates.find((each) => holds(each, json) && difference(comments, commentsIn(each)).length === 0)
  if (text !== undefined && conflicts.length === 0) return { text, problems: [] }

  const names = conflicts.map(({ path }) =>
    path.map((step) => (typeof step === 'string' ? step : step.name)).join(' › '),
  )
  const whole = `<<<<<<< ours\n${ours.text.trimEnd()}\n=======\n${theirs.text.trimEnd()}\n>>>>>>> theirs\n`
  return {
    text: /^<{7} ours/m.test(byLine) ? byLine : whole,
    problems: (names.length > 0 ? names : [t('merge.comments')]).map((what) =>
      failure(file, 'merge.settleByHand', { what }),
    ),
  }
}

/** Changes as little of the text as it can. */
function withChanges(text: string, before: unknown, after: unknown, at: JSONPath): string {
  if (isSame(before, after)) return text
  if (isRecord(before) && isRecord(after)) {
    const keys = union(Object.keys(before), Object.keys(after))
    return keys.reduce((result, key) => withChanges(result, before[key], after[key], [...at, key]), text)
  }
  if (!Array.isArray(before) || !Array.isArray(after) || after.length < before.length) return withValue(text, at, after)
  return after.reduce<string>((result, item, index) => withChanges(result, before[index], item, [...at, index]), text)
}

function holds(text: string, json: Json): boolean {
  try {
    return isSame(parseJson(text, ''), json)
  } catch {
    return false
  }
}

function commentsIn(text: string): string[] {
  const comments: string[] = []
  visit(text, {
    onComment: (offset, length) => comments.push(text.slice(offset, offset + length).replaceAll('\r', '')),
  })
  return comments
}
