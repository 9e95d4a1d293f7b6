import { useEffect, useState } from 'react'
import { fetchPixels } from '../canvas/fetchPixels'
import { toBitmap } from '../canvas/images'

/** The last image stays until the next has arrived, so that changing a setting does not blink. */
export function usePreviewImage(id: string | undefined, name: string | undefined): ImageBitmap | undefined {
  const [bitmap, setBitmap] = useState<ImageBitmap>()
  useEffect(() => {
    if (id === undefined || name === undefined) return undefined
    let isWanted = true
    const show = (fetched?: ImageBitmap): void => (isWanted ? setBitmap(fetched) : undefined)
    fetchPixels(`/preview?${new URLSearchParams({ id, name })}`)
      .then(toBitmap)
      .then(show, () => show())
    return () => {
      isWanted = false
    }
  }, [id, name])
  return name === undefined ? undefined : bitmap
}
