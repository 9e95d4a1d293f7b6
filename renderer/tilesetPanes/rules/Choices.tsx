import { uniq } from 'es-toolkit'
import type { JSX } from 'react'
import { columnOf, rowOf, type TileKey } from '#shared/map/cell'
import { setRule } from '#shared/map/edits/ruleSets'
import type { Tileset } from '#shared/map/model'
import type { Rule } from '#shared/map/ruleModel'
import { t } from '#shared/messages/translate'
import { asGesture, type Drag, type WorldPointer } from '../../canvas/drag'
import { useTabValue } from '../../documents/editor'
import { Tip } from '../../ui/Button'
import { Field, Hint } from '../../ui/Section'
import { Segmented } from '../../ui/Segmented'
import { layoutOf, pickTiles } from '../sheet/layout'
import type { TilesetTab } from '../view'
import css from './RuleFields.module.css'
import { TilesPicture } from './TilesPicture'
import { currentRule, editRuleSet, inRuleSet, rulesView, type RuleProps } from '../ruleView'

export function isStamping(tab: TilesetTab, { id, choices }: Rule): boolean {
  return choices.some((keys) => keys.length > 1) || rulesView(tab).getState().stampFor === id
}

export function tilesOfRule(rule: Rule | undefined): TileKey[] {
  return uniq(rule?.choices.flat() ?? [])
}

function choicesOf(keys: TileKey[], asStamp: boolean): TileKey[][] {
  return asStamp && keys.length > 0 ? [keys] : keys.map((key) => [key])
}

/** Gives the selected rule these tiles. */
export function chooseRuleTiles(tab: TilesetTab, keys: TileKey[]): void {
  const rule = currentRule(tab)
  if (rule) editRuleSet(tab, (set) => setRule(set, rule.id, { choices: choicesOf(keys, isStamping(tab, rule)) }))
}

/** A drag over the tileset picks the selected rule's tiles. With Ctrl or Shift it adds tiles, or another stamp. */
export function pickRuleTiles(tab: TilesetTab, tileset: Tileset, press: WorldPointer): Drag<WorldPointer> | undefined {
  const rule = currentRule(tab)
  if (!rule) return undefined
  const [asStamp, gesture] = [isStamping(tab, rule), tab.begin()]
  const kept = asStamp && (press.mod || press.shift) ? rule.choices : []
  if (asStamp) rulesView(tab).setState({ stampFor: rule.id })
  const drag = pickTiles(layoutOf(tileset), press, asStamp ? [] : tilesOfRule(rule), (keys) => {
    const choices = keys.length > 0 ? [...kept, ...choicesOf(keys, asStamp)] : rule.choices
    gesture.extend(inRuleSet(tab, (set) => setRule(set, rule.id, { choices })))
  })
  return asGesture(gesture, { move: (pointer) => drag.move(pointer) })
}

const MOST_SHOWN = 24
const [TILE_SIDE, STAMP_SIDE] = [32, 64]

/** What a rule draws. */
export function Choices({ tab, tileset, rule }: RuleProps): JSX.Element {
  const { id, choices } = rule
  const asStamp = useTabValue(tab, () => isStamping(tab, rule))
  const setChoices = (next: TileKey[][]): void => editRuleSet(tab, (set) => setRule(set, id, { choices: next }))

  function chooseMode(mode: 'random' | 'stamp'): void {
    if ((mode === 'stamp') === asStamp) return
    rulesView(tab).setState({ stampFor: mode === 'stamp' ? id : undefined })
    setChoices(choicesOf(tilesOfRule(rule), mode === 'stamp'))
  }

  return (
    <>
      <Field label={t('rules.draws')}>
        <Segmented
          label={t('rules.draws')}
          value={asStamp ? 'stamp' : 'random'}
          options={(['random', 'stamp'] as const).map((value) => ({ value, label: t(`rules.draws_${value}`) }))}
          onChange={chooseMode}
        />
      </Field>
      <div className={css.choices}>
        {choices.slice(0, MOST_SHOWN).map((keys, index) => {
          const label = t('rules.removeChoice', { number: index + 1 })
          return (
            <Tip key={index} label={label}>
              <button type="button" aria-label={label} onClick={() => setChoices(choices.toSpliced(index, 1))}>
                <StampPicture tileset={tileset} keys={keys} side={STAMP_SIDE} />
              </button>
            </Tip>
          )
        })}
        {choices.length > MOST_SHOWN && <span>+{choices.length - MOST_SHOWN}</span>}
        {choices.length < 2 && <Hint>{t(choices.length === 0 ? 'rules.pickTiles' : 'rules.pickMore')}</Hint>}
      </div>
    </>
  )
}

/** One of a rule's choices, no larger than `side` CSS pixels. */
export function StampPicture({
  tileset,
  keys,
  side,
}: {
  tileset: Tileset
  keys: TileKey[]
  side: number
}): JSX.Element {
  const [left, top] = [Math.min(...keys.map(columnOf)), Math.min(...keys.map(rowOf))]
  const tiles = keys.map((key) => ({ key, x: columnOf(key) - left, y: rowOf(key) - top }))
  const size = {
    width: 1 + Math.max(0, ...tiles.map(({ x }) => x)),
    height: 1 + Math.max(0, ...tiles.map(({ y }) => y)),
  }
  const cellSide = Math.min(TILE_SIDE, side / Math.max(size.width, size.height))
  return <TilesPicture tileset={tileset} tiles={tiles} size={size} cellSide={cellSide} />
}
