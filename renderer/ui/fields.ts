import { uniq } from 'es-toolkit'
import { useEffect, useRef, type RefObject } from 'react'
import { useStore, type StoreApi } from 'zustand'
import { t } from '#shared/messages/translate'

/** What a field shows for a selection: the value that they all have, or undefined when they differ. */
export function commonValue<Item, Value>(items: readonly Item[], read: (item: Item) => Value): Value | undefined {
  const [first, ...rest] = items.map(read)
  return rest.every((value) => value === first) ? first : undefined
}

/** Makes the field that is being typed in commit now, before something changes what it refers to. */
export function commitTyping(): void {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur()
}

/** For the name field of something that has just been added: it takes the focus whenever the view sets `isNaming`. */
export function useNamingFocus(view: StoreApi<{ isNaming: boolean }>): RefObject<HTMLInputElement | null> {
  const input = useRef<HTMLInputElement>(null)
  const isNaming = useStore(view, (state) => state.isNaming)
  useEffect(() => {
    if (!isNaming) return
    input.current?.focus()
    view.setState({ isNaming: false })
  }, [view, isNaming])
  return input
}

export function requireName(text: string): string | undefined {
  return text.trim() === '' ? t('app.needsName') : undefined
}

/** The distinct words between commas. Undefined when there are none. */
export function parseList(text: string): string[] | undefined {
  const words = uniq(text.split(',').flatMap((word) => word.trim() || []))
  return words.length > 0 ? words : undefined
}
