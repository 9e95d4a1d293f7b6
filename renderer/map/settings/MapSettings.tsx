import { Scaling, Shrink } from 'lucide-react'
import { useMemo, useState, type JSX } from 'react'
import { union, type Rect } from '#shared/base/geometry'
import { patched } from '#shared/base/patching'
import { anchoredBounds, contentBounds, grownBounds, resizeMap, sidesBetween } from '#shared/map/edits/resize'
import { gridOfMap } from '#shared/map/gridGeometry'
import { ALIGNMENTS, RENDER_ORDERS, type Alignment } from '#shared/map/drawingModel'
import { MAX_MAP_SIDE, type GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import type { Action } from '../../actions/action'
import { ActionButton } from '../../actions/ActionButton'
import { warnUntilUndone } from '../../documents/editWarnings'
import { CellFields } from '../../newMap/CellFields'
import { attempt } from '../../notices/notices'
import { ownAnnotations, PropertiesEditor, TypeField } from '../../properties/PropertiesEditor'
import { resizeWarnings } from '../../rooms/resizeWarnings'
import { Button } from '../../ui/Button'
import { CaptionedColor, CaptionedSelect } from '../../ui/captioned'
import { Dialog, showDialog } from '../../ui/Dialog'
import { NumberField, PointField, SizeField } from '../../ui/NumberField'
import { Field, Section } from '../../ui/Section'
import { useSettledMap, type MapProps, type MapTab } from '../view'
import css from './MapSettings.module.css'

export function MapSettings({ tab }: MapProps): JSX.Element {
  const map = useSettledMap(tab)
  const set = (changes: Partial<GameMap>): void => tab.edit((content) => patched(content, changes))
  return (
    <>
      <Section title={t('tileset.mapSettings')}>
        <Field label={t('tileset.mapSize')}>
          <output aria-label={t('tileset.mapSize')} style={{ flex: 1 }}>
            {t('tileset.cellCount', { width: map.bounds.width, height: map.bounds.height })}
          </output>
          <ActionButton action={resize} tab={tab} />
        </Field>
        {map.orientation && (
          <Field label={t('orientation.label')}>
            <output aria-label={t('orientation.label')}>{t(`orientation.name_${map.orientation}`)}</output>
          </Field>
        )}
        <CellFields grid={gridOfMap(map)} sizeLabel={t('tileset.tileSize')} onChange={set} />
        <CaptionedColor
          label={t('tileset.background')}
          value={map.background}
          onCommit={(background) => set({ background })}
        />
        {!map.orientation && (
          <CaptionedSelect
            label={t('tileset.renderOrder')}
            value={map.renderOrder}
            options={RENDER_ORDERS.map((value) => ({ value, label: t(`tileset.order_${value}`) }))}
            onChange={(renderOrder) => set({ renderOrder })}
          />
        )}
        <PointField
          label={t('tileset.parallaxOrigin')}
          value={map.parallaxOrigin ?? { x: 0, y: 0 }}
          onCommit={(parallaxOrigin) => set({ parallaxOrigin })}
        />
        <TypeField {...ownAnnotations(tab, map, (edit) => tab.edit(edit))} known={[]} />
      </Section>
      <PropertiesEditor {...ownAnnotations(tab, map, (edit) => tab.edit(edit))} />
    </>
  )
}

const resize: Action<MapTab> = {
  label: 'tileset.resizeMap',
  icon: Scaling,
  menu: 'editor',
  separated: true,
  run: (tab) => showDialog((close) => <ResizeDialog tab={tab} close={close} />),
}

const fitToContent: Action<MapTab> = {
  label: 'tileset.fitMapToContent',
  icon: Shrink,
  menu: 'editor',
  run(tab) {
    const before = tab.content
    const bounds = contentBounds(before) ?? before.bounds
    tab.edit((map) => resizeMap(map, bounds))
    warnUntilUndone(tab, 'resize', resizeWarnings(before, bounds, tab.document.file ?? ''))
  },
}

export const SETTINGS_ACTIONS = [resize, fitToContent]

const SIDES = ['top', 'left', 'right', 'bottom'] as const

function ResizeDialog({ tab, close }: MapProps & { close: () => void }): JSX.Element {
  const map = tab.content
  const [bounds, setBounds] = useState(map.bounds)
  const [anchor, setAnchor] = useState<Alignment>('topleft')
  const painted = useMemo(() => contentBounds(map), [map])
  const losses = resizeWarnings(map, bounds).map(({ key, values }) => t(key, values))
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
      <p role={losses.length > 0 ? 'alert' : undefined} className={css.note}>
        {losses.join(' ') || t('tileset.resizeHint')}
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
