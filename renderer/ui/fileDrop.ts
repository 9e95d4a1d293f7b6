import { useEffect } from 'react'

/** Uses a dropped file in a way of its own. It returns nothing for one that should open as usual. */
type DropTaker = (file: string) => Promise<void> | undefined

const takers: DropTaker[] = []

/** For a part of the window that is waiting for a file. The latest to ask comes first. */
export function useDropTaker(taker: DropTaker): void {
  useEffect(() => {
    takers.push(taker)
    return () => void takers.splice(takers.indexOf(taker), 1)
  }, [taker])
}

/** Undefined when nothing is waiting for this drop. */
export function offerDrop([file, ...others]: string[]): Promise<void> | undefined {
  return file === undefined || others.length > 0 ? undefined : takers.at(-1)?.(file)
}
