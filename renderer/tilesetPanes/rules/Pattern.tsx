import { clamp, range, uniq } from 'es-toolkit'
import { Asterisk, X } from 'lucide-react'
import { useState, type JSX, type KeyboardEvent, type PointerEvent } from 'react'
import { useStore } from 'zustand'
import { plus, type Point } from '#shared/base/geometry'
import { setRule, withTest } from '#shared/map/edits/ruleSets'
import { RULE_REACH, type CellTest, type CellValue } from '#shared/map/ruleModel'
import { describeTest } from '#shared/map/rules/describeTest'
import { t } from '#shared/messages/translate'
import { asGesture, trackDrag } from '../../canvas/drag'
import { commitTyping } from '../../ui/fields'
import { arrowDirectionOf } from '../../ui/keys'
import { Hint, Row } from '../../ui/Section'
import { Select } from '../../ui/Select'
import css from './Pattern.module.css'
import { editRuleSet, inRuleSet, rulesView, type PatternInk, type RuleProps } from '../ruleView'

type Test = Omit<CellTest, 'x' | 'y'>

const distanceOf = ({ x, y }: Point): number => Math.max(Math.abs(x), Math.abs(y))
const radiusOf = (pattern: CellTest[]): number => Math.max(1, ...pattern.map(distanceOf))
const isSameInk = (one: PatternInk, other: PatternInk): boolean =>
  one.value === other.value && one.group === other.group

function colorsOf({ value, group }: PatternInk, values: CellValue[]): string[] {
  if (value === undefined && group === undefined) return ['var(--muted)']
  const named = values.filter((each) => (value === undefined ? each.group === group : each.number === value))
  return named.length > 0 ? named.map(({ color }) => color) : ['var(--caution)']
}

/** A group has a stripe for each of its values. */
function stripesOf(ink: PatternInk, values: CellValue[]): string {
  const stripes = colorsOf(ink, values).map(
    (color, at, { length }) => `${color} ${(100 * at) / length}% ${(100 * (at + 1)) / length}%`,
  )
  return `linear-gradient(135deg, ${stripes.join(', ')})`
}

export function PatternThumbnail({
  pattern,
  values,
  size,
}: {
  pattern: CellTest[]
  values: CellValue[]
  size: number
}): JSX.Element {
  const radius = radiusOf(pattern)
  return (
    <svg
      aria-hidden
      className={css.thumbnail}
      width={size}
      height={size}
      viewBox={[-radius, -radius, 2 * radius + 1, 2 * radius + 1].join(' ')}
    >
      {pattern.map(({ x, y, not, ...ink }, index) =>
        not ? (
          <path key={index} d={`M${x + 0.2} ${y + 0.2}l.6 .6m0 -.6l-.6 .6`} />
        ) : (
          <rect key={index} x={x} y={y} width={1} height={1} style={{ fill: colorsOf(ink, values)[0] }} />
        ),
      )}
    </svg>
  )
}

/** A click goes round "is", "is not" and "anything". The right button goes straight to "is not", and back. */
function nextTest(before: Test | undefined, ink: PatternInk, isRight: boolean): Test | undefined {
  const had = before && isSameInk(before, ink) ? before : undefined
  if (had?.not) return undefined
  return had || isRight ? { ...ink, not: true } : ink
}

/** What a rule asks of the cells around its own. It is keyed by its rule. */
export function PatternEditor({ tab, rule, values }: RuleProps & { values: CellValue[] }): JSX.Element {
  const { id, pattern } = rule
  const [chosenRadius, setRadius] = useState(1)
  const [cursor, setCursor] = useState<Point>({ x: 0, y: 0 })
  const radius = Math.max(chosenRadius, radiusOf(pattern))
  const inks = inksFor(values, pattern)
  const chosenInk = useStore(rulesView(tab), (view) => view.ink) ?? pattern.find((test) => distanceOf(test) === 0)
  const ink = inks.find((each) => chosenInk && isSameInk(each, chosenInk)) ?? inks[0] ?? {}
  const testAt = ({ x, y }: Point): CellTest | undefined => pattern.find((test) => test.x === x && test.y === y)
  const setPattern = (next: CellTest[]): void => editRuleSet(tab, (set) => setRule(set, id, { pattern: next }))

  function resize(next: number): void {
    setRadius(next)
    setCursor({ x: 0, y: 0 })
    if (next < radiusOf(pattern)) setPattern(pattern.filter((test) => distanceOf(test) <= next))
  }

  function press(first: Point, { button, currentTarget: { parentElement: grid } }: PointerEvent): void {
    commitTyping()
    rulesView(tab).setState({ ink })
    const [test, gesture] = [nextTest(testAt(first), ink, button === 2), tab.begin()]
    let painted = pattern
    function paint(cell: Point): void {
      painted = withTest(painted, cell, test)
      gesture.extend(inRuleSet(tab, (set) => setRule(set, id, { pattern: painted })))
    }
    function move({ clientX, clientY }: globalThis.PointerEvent): void {
      const box = grid?.getBoundingClientRect()
      if (!box) return
      const along = (share: number): number => Math.floor(share * (2 * radius + 1)) - radius
      const cell = { x: along((clientX - box.x) / box.width), y: along((clientY - box.y) / box.height) }
      if (distanceOf(cell) <= radius) paint(cell)
    }
    setRadius(radius)
    paint(first)
    trackDrag(asGesture(gesture, { move }))
  }

  function handleKey(cell: Point, event: KeyboardEvent): void {
    const way = arrowDirectionOf(event)
    const clears = event.key === 'Delete' || event.key === 'Backspace'
    if (!way && !clears && event.key !== 'Enter' && event.key !== ' ') return
    event.preventDefault()
    event.stopPropagation()
    setRadius(radius)
    rulesView(tab).setState({ ink })
    if (!way) return setPattern(withTest(pattern, cell, clears ? undefined : nextTest(testAt(cell), ink, false)))
    const { x, y } = plus(cell, way)
    const index = (clamp(y, -radius, radius) + radius) * (2 * radius + 1) + clamp(x, -radius, radius) + radius
    event.currentTarget.parentElement?.querySelectorAll('button')[index]?.focus()
  }

  const span = range(-radius, radius + 1)
  return (
    <>
      <Row>
        <span className={css.swatch} style={{ background: stripesOf(ink, values) }} />
        <Select
          label={t('rules.ink')}
          value={ink}
          options={inks.map((each) => ({ value: each, label: describeTest(each, values) }))}
          onChange={(chosen) => rulesView(tab).setState({ ink: chosen })}
        />
        <Select
          label={t('rules.patternSize')}
          value={radius}
          options={range(1, RULE_REACH + 1).map((each) => ({ value: each, label: `${2 * each + 1}×${2 * each + 1}` }))}
          compact
          onChange={resize}
        />
      </Row>
      <div className={css.beside}>
        <fieldset
          aria-label={t('rules.pattern')}
          className={css.grid}
          style={{ gridTemplateColumns: `repeat(${span.length}, ${radius > 1 ? 24 : 32}px)` }}
        >
          {span.flatMap((y) =>
            span.map((x) => {
              const test = testAt({ x, y })
              const label = `${x}, ${y}: ${test ? describeTest(test, values) : t('rules.anything')}`
              const isAny = test && isSameInk(test, {})
              return (
                <button
                  key={`${x} ${y}`}
                  type="button"
                  aria-label={label}
                  title={label}
                  tabIndex={x === cursor.x && y === cursor.y ? 0 : -1}
                  data-own={x === 0 && y === 0}
                  data-not={test?.not}
                  onFocus={() => setCursor({ x, y })}
                  onPointerDown={(event) => press({ x, y }, event)}
                  onKeyDown={(event) => handleKey({ x, y }, event)}
                >
                  {test && <span style={{ background: stripesOf(test, values) }} />}
                  {test?.not ? <X /> : isAny && <Asterisk />}
                </button>
              )
            }),
          )}
        </fieldset>
        {radius < 3 && <Hint>{t('rules.patternHint')}</Hint>}
      </div>
    </>
  )
}

/** Numbers that the pattern names are offered too, for a set whose values are in a tileset that is not at hand. */
function inksFor(values: CellValue[], pattern: CellTest[]): PatternInk[] {
  const numbers = uniq([...values.map(({ number }) => number), ...pattern.flatMap(({ value }) => value ?? [])])
  const groups = uniq([...values, ...pattern].flatMap(({ group }) => group ?? []))
  return [...numbers.map((value) => ({ value })), ...groups.map((group) => ({ group })), {}]
}
