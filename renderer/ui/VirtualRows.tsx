import { useVirtualizer } from '@tanstack/react-virtual'
import { useEffect, useRef, type JSX, type ReactNode } from 'react'
import { useElementSize } from './useElementSize'
import css from './VirtualRows.module.css'

interface Props<Row> {
  label: string
  rows: Row[]
  keyOf: (row: Row) => string
  /** The index of a row to scroll to, whenever it or the list's height changes. */
  revealed?: number
  /** In CSS pixels. By default, a `ListRow`'s. */
  rowHeight?: number
  children: (row: Row, index: number) => ReactNode
}

const ROW_HEIGHT = 26

/** A scrolling list of rows, of which only those in view exist. */
export function VirtualRows<Row>(props: Props<Row>): JSX.Element {
  const { label, rows, keyOf, revealed = -1, rowHeight = ROW_HEIGHT, children } = props
  const scroller = useRef<HTMLElement>(null)
  const list = useVirtualizer({
    count: rows.length,
    estimateSize: () => rowHeight,
    getScrollElement: () => scroller.current,
  })
  const height = useElementSize(scroller)?.height
  useEffect(() => {
    if (revealed >= 0) list.scrollToIndex(revealed)
  }, [list, revealed, height])

  return (
    <nav ref={scroller} aria-label={label} className={css.scroller}>
      <div className={css.rows} style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ index, start }) => {
          const row = rows[index]
          return (
            row && (
              <div key={keyOf(row)} className={css.row} style={{ top: start }}>
                {children(row, index)}
              </div>
            )
          )
        })}
      </div>
    </nav>
  )
}
