import { range } from 'es-toolkit'
import { useDeferredValue, useMemo, useState, type JSX, type KeyboardEvent } from 'react'
import { namesOf } from '#shared/base/collections'
import { newId } from '#shared/base/ids'
import { uniqueName } from '#shared/base/names'
import { columnOf, rowOf, tileKey, type TileKey } from '#shared/map/cell'
import { takesLayout } from '#shared/map/edits/layouts'
import { numbered } from '#shared/map/edits/ruleSets'
import type { Layout } from '#shared/map/layouts/layout'
import { MOST_LAYOUT_TILES, readLayouts } from '#shared/map/layouts/readLayouts'
import { COLLISION_KINDS, type CollisionKind, type Tileset } from '#shared/map/model'
import type { CellValue, RuleSet } from '#shared/map/ruleModel'
import { t } from '#shared/messages/translate'
import { createCameraStore } from '../../canvas/camera'
import { usePicture } from '../../canvas/images'
import { attempt } from '../../notices/notices'
import { CaptionedSelect } from '../../ui/captioned'
import { freeHue } from '../../ui/ColorField'
import { Dialog } from '../../ui/Dialog'
import { Hint } from '../../ui/Section'
import { layoutOf, pickTiles } from '../sheet/layout'
import { TileSheet } from '../sheet/TileSheet'
import { NameRow } from '../terrains/TerrainsPage'
import css from './LayoutDialog.module.css'
import { SamplePicture } from './SamplePicture'

/** What a layout may be made to draw. */
export interface LayoutTarget {
  label: string
  /** Those that are there already. */
  values: CellValue[]
  /** One of them. Without it, a new one is made. */
  value?: CellValue
  /** The set that must take the layout's rules, where no other could. */
  into?: RuleSet
  apply(layout: Layout, value: CellValue): void
}

interface Props {
  tileset: Tileset
  /** The tiles that were selected when it opened. */
  keys: TileKey[]
  /** The likeliest first. */
  targets: LayoutTarget[]
  close: () => void
}

const MOST_READINGS = 4

/** From a rectangle over the tileset to a value with its rules. */
export function LayoutDialog({ tileset, keys, targets, close }: Props): JSX.Element {
  const [camera] = useState(createCameraStore)
  const [corners, setCorners] = useState(() => cornersOf(keys))
  const [chosen, setChosen] = useState<Layout>()
  const [chosenTarget, setTarget] = useState<LayoutTarget>()
  const [typedName, setName] = useState<string>()
  const [collision, setCollision] = useState<CollisionKind>('blocked')
  const pixels = usePicture(tileset.image)?.pixels

  // Reading 47 tiles takes a moment, which the rectangle does not wait for.
  const [from, to] = useDeferredValue(corners)
  const readings = useMemo(
    () => (pixels ? shortlist(readLayouts(tileset, pixels, rowsBetween(from, to))) : []),
    [tileset, pixels, from, to],
  )
  const layout = readings.find((each) => each === chosen) ?? readings[0]
  const offered = targets.filter(({ into }) => !into || !layout || takesLayout(into, layout))
  const target = offered.find((each) => each === chosenTarget) ?? offered[0]
  const values = target?.values ?? []
  const name = typedName ?? uniqueName(t(values.length > 0 ? 'values.value' : 'values.ground'), namesOf(values))
  const [, cursor] = corners
  const covered = rowsBetween(...corners).flat()

  function accept(): void {
    const made = { id: newId(), name, color: freeHue(values), collision: collision === 'empty' ? undefined : collision }
    if (layout && target) void attempt(() => target.apply(layout, target.value ?? numbered(made, values)))
  }

  const isReady = layout !== undefined && from === corners[0] && to === cursor

  function acceptOnEnter(event: KeyboardEvent): void {
    if (event.key !== 'Enter' || !isReady) return
    event.preventDefault()
    close()
    accept()
  }

  return (
    <Dialog
      title={t('rules.layoutTitle')}
      onClose={close}
      accept={{ label: t('rules.create'), disabled: !isReady, run: accept }}
      full
    >
      <div className={css.columns}>
        <div role="presentation" className={css.sheet} onKeyDown={acceptOnEnter}>
          <TileSheet
            label={t('rules.layoutSheet')}
            store={camera}
            tileset={tileset}
            selection={cursor === undefined ? [] : [...covered.filter((key) => key !== cursor), cursor]}
            cursor="crosshair"
            onSelect={(picked) => setCorners([picked.length > 1 ? corners[0] : picked[0], picked.at(-1)])}
            onPress={(press) =>
              pickTiles(layoutOf(tileset), { ...press, mod: false, shift: false }, covered, (picked) =>
                setCorners(cornersOf(picked)),
              )
            }
          />
        </div>
        <div className={css.side}>
          {layout ? (
            <fieldset aria-label={t('rules.readings')} className={css.readings}>
              {readings.map((reading, index) => (
                <button key={index} type="button" aria-pressed={reading === layout} onClick={() => setChosen(reading)}>
                  <SamplePicture tileset={tileset} layout={reading} />
                  <b>{t(`rules.kind_${reading.kind}`)}</b>
                  <small>
                    {reading.order
                      ? t(`rules.order_${reading.order}`)
                      : t('tileset.tileCount', { count: reading.tiles.length })}
                  </small>
                </button>
              ))}
            </fieldset>
          ) : (
            <div className={css.help}>
              <b>
                {t(covered.length > MOST_LAYOUT_TILES ? 'rules.tooMany' : 'rules.dragOver', {
                  most: MOST_LAYOUT_TILES,
                })}
              </b>
              <Hint>{t('rules.layoutHint')}</Hint>
            </div>
          )}
          {targets.length > 1 && (
            <CaptionedSelect
              label={t('rules.target')}
              value={target}
              options={offered.map((each) => ({ value: each, label: each.label }))}
              onChange={setTarget}
            />
          )}
          {!target?.value && (
            <>
              <NameRow label={t('values.name')} value={name} onCommit={setName} />
              <CaptionedSelect
                label={t('values.collision')}
                value={collision}
                options={COLLISION_KINDS.map((kind) => ({ value: kind, label: t(`map.kind_${kind}`) }))}
                onChange={setCollision}
              />
            </>
          )}
        </div>
      </div>
    </Dialog>
  )
}

type Corners = [from?: TileKey, to?: TileKey]

const cornersOf = (keys: TileKey[]): Corners => [keys[0], keys.at(-1)]

function rowsBetween(from?: TileKey, to?: TileKey): TileKey[][] {
  if (from === undefined || to === undefined) return []
  const span = (of: (key: TileKey) => number): number[] =>
    range(Math.min(of(from), of(to)), Math.max(of(from), of(to)) + 1)
  return span(rowOf).map((row) => span(columnOf).map((column) => tileKey(column, row)))
}

/** The last, which has no edges, is always offered. */
function shortlist(readings: Layout[]): Layout[] {
  return readings.filter((_, index) => index < MOST_READINGS - 1 || index === readings.length - 1)
}
