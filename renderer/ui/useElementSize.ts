import { useLayoutEffect, useState, type RefObject } from 'react'
import type { Size } from '#shared/base/geometry'

/** Null until the element has been laid out with some room. */
export function useElementSize(element: RefObject<HTMLElement | null>): Size | null {
  const [size, setSize] = useState<Size | null>(null)
  useLayoutEffect(() => {
    const target = element.current
    if (!target) return undefined
    const observer = new ResizeObserver(() => {
      const { clientWidth: width, clientHeight: height } = target
      setSize(width > 0 && height > 0 ? { width, height } : null)
    })
    observer.observe(target)
    return () => observer.disconnect()
  }, [element])
  return size
}
