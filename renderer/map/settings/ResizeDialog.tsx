import { Shrink } from 'lucide-react'
import { useMemo, useState, type JSX } from 'react'
import { isSameRect, union, type Rect } from '#shared/base/geometry'
import { anchoredBounds, contentBounds, grownBounds, resizeMap, sidesBetween } from '#shared/map/edits/resize'
import { ALIGNMENTS, MAX_MAP_SIDE, type Alignment } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { attempt } from '../../notices/notices'
import { Button } from '../../ui/Button'
import { Dialog } from '../../ui/Dialog'
import { NumberField, SizeField } from '../../ui/NumberField'
import { Field } from '../../ui/Section'
import type { MapTab } from '../view'
import css from './ResizeDialog.module.css'

const SIDES = ['top', 'left', 'right', 'bottom'] as const

export function ResizeDialog({ tab, close }: { tab: MapTab; close: () => void }): JSX.Element {
  const map = tab.content
  const [bounds, setBounds] = useState(map.bounds)
  const [anchor, setAnchor] = useState<Alignment>('topleft')
  const painted = useMemo(() => contentBounds(map), [map])
  const cuts = painted !== null && !isSameRect(union(painted, bounds), bounds)
  const sides = sidesBetween(map.bounds, bounds)

  const resize = (): void => void attempt(() => tab.edit((content) => resizeMap(content, bounds)))

  function sideField(side: (typeof SIDES)[number]): JSX.Element {
    const length = side === 'left' || side === 'right' ? bounds.width : bounds.height
    return (
      <div key={side} style={{ gridArea: side }}>
        <NumberField
          label={t(`tileset.add_${side}`)}
          prefix={sides[side] > 0 ? '+' : undefined}
          value={sides[side]}
          min={sides[side] - length + 1}
          max={sides[side] - length + MAX_MAP_SIDE}
          integer
          onCommit={(cells) => setBounds(grownBounds(map.bounds, { ...sides, [side]: cells }))}
        />
      </div>
    )
  }

  return (
    <Dialog title={t('tileset.resizeTitle')} onClose={close} accept={{ label: t('tileset.resize'), run: resize }}>
      <SizeField
        label={t('tileset.mapSize')}
        value={bounds}
        max={MAX_MAP_SIDE}
        onCommit={(size) => setBounds(anchoredBounds(bounds, size, anchor))}
      />
      <Field label={t('tileset.anchor')}>
        <div className={css.anchors}>
          {ALIGNMENTS.map((each) => (
            <Button
              key={each}
              aria-label={t(`tileset.align_${each}`)}
              aria-pressed={each === anchor}
              onClick={() => {
                setAnchor(each)
                setBounds(anchoredBounds(map.bounds, bounds, each))
              }}
            />
          ))}
        </div>
        <Button icon={Shrink} disabled={!painted} onClick={() => painted && setBounds(painted)}>
          {t('tileset.fitToContent')}
        </Button>
      </Field>
      <div className={css.sides}>
        {SIDES.map(sideField)}
        <Outlines before={map.bounds} after={bounds} painted={painted} />
      </div>
      <p role={cuts ? 'alert' : undefined} className={css.note}>
        {t(cuts ? 'tileset.resizeCuts' : 'tileset.resizeHint')}
      </p>
    </Dialog>
  )
}

function Outlines({ before, after, painted }: { before: Rect; after: Rect; painted: Rect | null }): JSX.Element {
  const { x, y, width, height } = union(before, after)
  return (
    <svg aria-hidden viewBox={`${x} ${y} ${width} ${height}`} className={css.outlines}>
      <rect {...before} className={css.before} />
      {painted && <rect {...painted} className={css.painted} />}
      <rect {...after} className={css.after} />
    </svg>
  )
}
