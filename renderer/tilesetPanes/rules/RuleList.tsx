import { sumBy, xor } from 'es-toolkit'
import { ChevronDown, ChevronRight, Eye, EyeOff, TriangleAlert } from 'lucide-react'
import { basename } from 'pathe'
import { useEffect, useMemo, useState, type JSX, type PointerEvent, type ReactNode } from 'react'
import { useStore } from 'zustand'
import { setGroup, setRule } from '#shared/map/edits/ruleSets'
import type { CellValue } from '#shared/map/ruleModel'
import { t } from '#shared/messages/translate'
import { bindAll } from '../../actions/action'
import { ActionButtons } from '../../actions/ActionButton'
import { ActionContextMenu } from '../../actions/ActionMenu'
import { trackDrag } from '../../canvas/drag'
import { useTabValue } from '../../documents/editor'
import { IconButton } from '../../ui/Button'
import { commitTyping } from '../../ui/fields'
import { usePanel } from '../../ui/focus'
import { ListRow } from '../../ui/ListRow'
import { Hint } from '../../ui/Section'
import { Select } from '../../ui/Select'
import { VirtualRows } from '../../ui/VirtualRows'
import { currentUse, type TilesetProps, type TilesetTab } from '../view'
import { deleteItem, duplicateItem, ITEM_ACTIONS, newGroup, newRule } from './actions'
import { StampPicture } from './Choices'
import { PatternThumbnail } from './Pattern'
import { dropOn, rowsOf, type RuleRow } from './rows'
import { faultOf } from './RuleFields'
import css from './RuleList.module.css'
import { currentRuleSet, editRuleSet, rulesView, selectItem, showRule, valuesSeenBy } from '../ruleView'

interface Props extends TilesetProps {
  /** By rule, in how many cells it fires. */
  counts?: ReadonlyMap<string, number>
  /** Beside the set's name. */
  tools?: ReactNode
  /** After the buttons that add. */
  moreTools?: ReactNode
  /** Under the list. */
  children?: ReactNode
}

const ROW_HEIGHT = 30
const THUMBNAIL = 24

/** A rule set's groups and rules, in the order in which they are tried. */
export function RuleList({ tab, tileset, counts, tools, moreTools, children }: Props): JSX.Element {
  const set = useTabValue(tab, currentRuleSet)
  const values = useTabValue(tab, () => set && valuesSeenBy(tab, set))
  const itemId = useStore(rulesView(tab), (view) => view.itemId)
  const closed = useStore(rulesView(tab), (view) => view.closed)
  const rows = useMemo(() => rowsOf(set?.groups ?? [], closed), [set, closed])
  const [target, setTarget] = useState<RuleRow>()
  // A list that is taken away never hears the pointer leave.
  useEffect(() => () => rulesView(tab).setState({ hoveredId: undefined }), [tab])
  const selected = rows.findIndex(({ item }) => item.id === itemId)

  function press(row: RuleRow, start: PointerEvent): void {
    commitTyping()
    selectItem(tab, row.item.id)
    if (start.button !== 0) return
    function aim({ clientY }: { clientY: number }): RuleRow | undefined {
      const id = document.elementFromPoint(start.clientX, clientY)?.closest<HTMLElement>('[data-rule-row]')
        ?.dataset.ruleRow
      return rows.find(({ item }) => item.id === id && item !== row.item)
    }
    trackDrag({
      move: (event) => setTarget(aim(event)),
      end(event) {
        const last = event.clientY === start.clientY ? undefined : aim(event)
        setTarget(undefined)
        if (last) editRuleSet(tab, (before) => dropOn(before, row, last))
        selectItem(tab, row.item.id)
      },
      cancel: () => setTarget(undefined),
    })
  }

  return (
    <section aria-label={t('rules.rules')} className={css.list} {...usePanel('rules')}>
      <header>
        <Select
          label={t('rules.set')}
          value={set?.id}
          options={(tileset.ruleSets ?? []).map(({ id, name }) => ({ value: id, label: name }))}
          placeholder={t('rules.noSet')}
          disabled={!set}
          onChange={(setId) => showRule(tab, setId ?? '')}
        />
        {tools}
      </header>
      <header>
        <ActionButtons actions={[newRule, newGroup, duplicateItem, deleteItem]} tab={tab} />
        <span />
        {moreTools}
      </header>
      {rows.length === 0 && <Hint>{t('rules.noRules')}</Hint>}
      <ActionContextMenu actions={() => bindAll(ITEM_ACTIONS, tab)}>
        <div className={css.rows} onPointerLeave={() => rulesView(tab).setState({ hoveredId: undefined })}>
          <VirtualRows
            label={t('rules.inOrder')}
            rows={rows}
            keyOf={({ item }) => item.id}
            revealed={selected}
            rowHeight={ROW_HEIGHT}
          >
            {(row, index) => (
              <div
                className={css.row}
                data-rule-row={row.item.id}
                data-kind={row.kind}
                data-off={Boolean(row.item.off || row.group.off)}
                data-target={row === target}
                onPointerEnter={() => rulesView(tab).setState({ hoveredId: row.item.id })}
              >
                <Item
                  {...{ tab, tileset, row, values, counts }}
                  isSelected={index === selected}
                  isClosed={closed.includes(row.item.id)}
                  onPress={press}
                />
              </div>
            )}
          </VirtualRows>
        </div>
      </ActionContextMenu>
      <footer>
        <Hint>{whereRulesApply(tab)}</Hint>
        {children}
      </footer>
    </section>
  )
}

function whereRulesApply(tab: TilesetTab): string {
  const use = currentUse(tab)
  if (!use) return t('rules.inOwnTab')
  if (!use.shared) return t('rules.embedded')
  return t(use.shared.isMissing ? 'rules.inMissing' : 'rules.shared', { name: basename(use.shared.file) })
}

interface ItemProps extends TilesetProps, Pick<Props, 'counts'> {
  row: RuleRow
  values: CellValue[] | undefined
  isSelected: boolean
  isClosed: boolean
  onPress: (row: RuleRow, event: PointerEvent) => void
}

function Item({ tab, tileset, row, values, counts, isSelected, isClosed, onPress }: ItemProps): JSX.Element {
  const { name, item } = row
  const { id, off } = item
  const rules = row.kind === 'rule' ? [row.item] : row.item.rules
  const count = counts && sumBy(rules, (rule) => counts.get(rule.id) ?? 0)
  const fault = rules.map((rule) => faultOf(tileset, values, rule)).find(Boolean)
  const toggle = (): void =>
    editRuleSet(tab, (set) => (row.kind === 'rule' ? setRule : setGroup)(set, id, { off: off ? undefined : true }))
  const fold = (): void => rulesView(tab).setState(({ closed }) => ({ closed: xor(closed, [id]) }))
  const keys = row.kind === 'rule' ? row.item.choices[0] : undefined
  const pictures = row.kind === 'rule' && (
    <>
      <PatternThumbnail pattern={row.item.pattern} values={values ?? []} size={THUMBNAIL} />
      <span className={css.tile}>{keys && <StampPicture tileset={tileset} keys={keys} side={THUMBNAIL} />}</span>
    </>
  )
  return (
    <>
      {row.kind === 'group' && (
        <IconButton
          icon={isClosed ? ChevronRight : ChevronDown}
          label={t('rules.contentsOf', { name })}
          aria-expanded={!isClosed}
          onClick={fold}
        />
      )}
      <ListRow
        label={name}
        aria-description={[count !== undefined && t('rules.firesIn', { count }), fault].filter(Boolean).join(' ')}
        title={fault ?? name}
        selected={isSelected}
        leading={pictures}
        detail={fault ? <TriangleAlert className={css.fault} /> : count}
        tools={
          <IconButton
            icon={off ? EyeOff : Eye}
            label={t(off ? 'rules.turnOn' : 'rules.turnOff', { name })}
            onClick={toggle}
          />
        }
        onPointerDown={(event) => onPress(row, event)}
        onClick={() => selectItem(tab, id)}
      />
    </>
  )
}
