import { useEffect, useRef, type RefObject } from 'react'
import { useStore, type StoreApi } from 'zustand'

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
