import type { JSX } from 'react'
import { groupBy } from '#shared/base/collections'
import { t } from '#shared/messages/translate'
import { itemsOf } from '#shared/playtest/actors'
import { gameKeyOf } from '../../rooms/playable'
import { MultiSelect } from '../../ui/MultiSelect'
import { usePlayable } from '../playable'
import type { MapProps } from '../view'
import { playAgain } from './actions'
import { startItemsOf } from './startItems'
import { useStartItems } from './view'

interface Props {
  label: string
  /** One that can be had twice is there twice. */
  offered: string[]
  items: string[]
  /** What it says while there are none. */
  placeholder?: string
  onChange: (items: string[]) => void
}

/** Each once, with its count if that is more than one. */
export function describeItems(items: string[]): string[] {
  return [...groupBy(items, (item) => item)].map(([item, { length }]) => (length > 1 ? `${item} ×${length}` : item))
}

/** Has a row for each copy of an item. */
export function ItemsField({ label, offered, items, placeholder = t('play.noItems'), onChange }: Props): JSX.Element {
  const count = (list: string[], item: string): number => list.filter((each) => each === item).length
  const rows = [...new Set([...offered, ...items])].flatMap((item) =>
    Array.from({ length: Math.max(count(offered, item), count(items, item)) }, (_, index) => ({
      item,
      copies: index + 1,
    })),
  )
  function toggle({ item, copies }: (typeof rows)[number]): void {
    const wanted = count(items, item) >= copies ? copies - 1 : copies
    onChange([...items.filter((each) => each !== item), ...Array<string>(wanted).fill(item)])
  }
  return (
    <MultiSelect
      label={label}
      options={rows.map((row) => ({ value: row, label: row.copies > 1 ? `${row.item} ×${row.copies}` : row.item }))}
      values={rows.filter(({ item, copies }) => count(items, item) >= copies)}
      summary={describeItems(items).join(', ') || placeholder}
      onToggle={toggle}
    />
  )
}

/** Nothing, in a game without items. A change starts a running game again. */
export function StartItems({ tab }: MapProps): JSX.Element | null {
  const offered = itemsOf(usePlayable(tab))
  useStartItems()
  if (offered.length === 0) return null
  function change(items: string[]): void {
    useStartItems.setState({ [gameKeyOf(tab)]: items })
    playAgain(tab)
  }
  const props = { label: t('play.startWith'), placeholder: t('play.startWithNothing'), offered }
  return <ItemsField {...props} items={startItemsOf(tab)} onChange={change} />
}
