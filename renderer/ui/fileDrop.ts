import { useEffect } from 'react'

/** Uses a dropped file in a way of its own. It returns nothing for one that should open as usual. */
type DropHandler = (file: string) => Promise<void> | undefined

const handlers: DropHandler[] = []

/** For a part of the window that is waiting for a file. The latest to ask comes first. */
export function useDropHandler(handler: DropHandler): void {
  useEffect(() => {
    handlers.push(handler)
    return () => void handlers.splice(handlers.indexOf(handler), 1)
  }, [handler])
}

/** Undefined when nothing is waiting for this drop. */
export function offerDrop([file, ...others]: string[]): Promise<void> | undefined {
  return file === undefined || others.length > 0 ? undefined : handlers.at(-1)?.(file)
}
