import { t } from '../../messages/translate'
import type { CellTest, CellValue } from '../ruleModel'

/** What a cell of a pattern asks for, such as "not rock". */
export function describeTest({ value, group, not }: Omit<CellTest, 'x' | 'y'>, values: CellValue[]): string {
  const unless = (name: string): string => (not ? t('rules.not', { name }) : name)
  if (value !== undefined)
    return unless(values.find(({ number }) => number === value)?.name || t('rules.valueNumber', { number: value }))
  return group === undefined ? t(not ? 'rules.empty' : 'rules.anyValue') : unless(t('rules.anyOf', { group }))
}
