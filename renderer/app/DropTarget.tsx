import { useEffect, useState, type JSX } from 'react'
import { t } from '#shared/messages/translate'
import { openPaths } from '../documents/open'
import { attempt } from '../notices/notices'
import { offerDrop } from '../ui/fileDrop'
import css from './App.module.css'

/** The whole window takes dropped files. */
export function DropTarget(): JSX.Element | null {
  const [isOver, setIsOver] = useState(false)

  useEffect(() => {
    const listening = new AbortController()
    const onFiles = (type: 'dragover' | 'dragleave' | 'drop', listener: (event: DragEvent) => void): void => {
      const filtered = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return
        event.preventDefault()
        listener(event)
      }
      window.addEventListener(type, filtered, { signal: listening.signal })
    }
    onFiles('dragover', () => setIsOver(true))
    onFiles('dragleave', ({ relatedTarget }) => setIsOver(relatedTarget !== null))
    onFiles('drop', ({ dataTransfer }) => {
      setIsOver(false)
      const files = Array.from(dataTransfer?.files ?? [])
      void attempt(async () => {
        const paths = await window.framefall.admitDropped(files)
        await (offerDrop(paths) ?? openPaths(paths))
      })
    })
    return () => listening.abort()
  }, [])

  return isOver ? <div className={css.drop}>{t('app.dropToOpen')}</div> : null
}
