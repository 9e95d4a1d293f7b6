import { failure, type Problem } from '../base/problems'
import { describeCombo, describeResult, hasPassed, runCombo } from '../combat/verdict'
import type { NamedDocument } from '../project/documents'
import { compileSprite } from '../sprite/compile'
import type { CheckReport } from './checkDocuments'
import type { OpenReference } from './references'

/** Runs a sprite's combo tests. It, and what `open` gives, must have their types' defaults filled in. */
export async function checkCombos(
  { name, file: saved, content }: NamedDocument,
  open: OpenReference,
): Promise<Pick<CheckReport, 'problems' | 'tests'>> {
  const [problems, tests]: [Problem[], CheckReport['tests']] = [[], []]
  if (content.kind !== 'sprite' || !content.combos) return { problems, tests }
  const file = saved ?? name
  const played = compileSprite(content)
  for (const test of content.combos) {
    // Why an opponent cannot be opened is reported with the other references.
    const other = test.opponent === undefined ? content : (await open(test.opponent).catch(() => undefined))?.content
    const opponent = other === content ? played : other?.kind === 'sprite' ? compileSprite(other) : undefined
    const result = runCombo(content, played, opponent, test)
    const [combo, passed] = [describeCombo(content, test), hasPassed(result)]
    tests.push({ file, name: combo, passed })
    if (!passed) problems.push(failure(file, 'combat.testFailed', { combo, result: describeResult(result, 'ticks') }))
  }
  return { problems, tests }
}
