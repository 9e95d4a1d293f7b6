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

/** The type under which a sound's path is dragged within the window. */
export const DRAGGED_SOUND = 'application/x-framefall-sound'

/** A file's name is not told until it is dropped, so one from the system goes by its media type. */
export function isSoundDrag({ types, items }: DataTransfer): boolean {
  const [file, ...others] = Array.from(items).filter(({ kind }) => kind === 'file')
  return types.includes(DRAGGED_SOUND) || (others.length === 0 && /^audio\/|\/ogg$/.test(file?.type ?? ''))
}
