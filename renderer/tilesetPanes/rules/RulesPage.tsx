import type { JSX } from 'react'
import { patched } from '#shared/base/patching'
import { setGroup, type GroupSettings } from '#shared/map/edits/ruleSets'
import type { RuleGroup, RuleSet } from '#shared/map/ruleModel'
import { missingTiles } from '#shared/map/rules/faults'
import { nameOfRule, rulesOf } from '#shared/map/rules/matcher'
import { t } from '#shared/messages/translate'
import { ActionButton } from '../../actions/ActionButton'
import { useTabValue } from '../../documents/editor'
import { CaptionedSelect, CaptionedSwitch } from '../../ui/captioned'
import { Field, Hint, Section } from '../../ui/Section'
import { TextField } from '../../ui/TextField'
import { parseList } from '../../ui/fields'
import { NameRow } from '../terrains/TerrainsPage'
import type { TilesetProps, TilesetTab } from '../view'
import { deleteRuleSet } from './actions'
import { RuleFields } from './RuleFields'
import css from './RuleFields.module.css'
import { currentGroup, currentRule, currentRuleSet, editRuleSet } from '../ruleView'

/** The settings of the selected rule, or else of the selected group and its set. */
export function RulesPage({ tab, tileset }: TilesetProps): JSX.Element {
  const set = useTabValue(tab, currentRuleSet)
  const group = useTabValue(tab, currentGroup)
  const rule = useTabValue(tab, currentRule)
  if (set && rule) {
    return (
      <Section title={nameOfRule(set, rule.id) ?? ''} panel="rules">
        <RuleFields tab={tab} tileset={tileset} set={set} rule={rule} />
      </Section>
    )
  }
  return (
    <>
      {group && <GroupFields key={group.id} tab={tab} group={group} />}
      <Section title={t('rules.set')} tools={<ActionButton action={deleteRuleSet} tab={tab} />}>
        {set && <SetFields tab={tab} set={set} />}
        <Hint>{t(set ? 'rules.setHint' : 'rules.noSetHint')}</Hint>
      </Section>
    </>
  )
}

/** Beside the fields that cut a tileset: the rules that this cut leaves without a tile. */
export function RulesOnCut({ tileset }: Pick<TilesetProps, 'tileset'>): JSX.Element | null {
  const rules = tileset.ruleSets?.flatMap(rulesOf) ?? []
  const count = rules.filter((rule) => missingTiles(tileset, rule).length > 0).length
  if (rules.length === 0) return null
  return <output className={css.fault}>{count > 0 && t('rules.brokenByCut', { count })}</output>
}

function SetFields({ tab, set }: { tab: TilesetTab; set: RuleSet }): JSX.Element {
  const change = (settings: Partial<RuleSet>): void => editRuleSet(tab, (before) => patched(before, settings))
  return (
    <>
      <NameRow label={t('rules.setName')} value={set.name} onCommit={(name) => change({ name })} />
      <CaptionedSwitch
        label={t('rules.kind_dual')}
        checked={set.dualGrid ?? false}
        onChange={(isOn) => change({ dualGrid: isOn || undefined })}
      />
    </>
  )
}

function GroupFields({ tab, group }: { tab: TilesetTab; group: RuleGroup }): JSX.Element {
  const { id, name, optional = false, biomes = [], allBiomes = false } = group
  const change = (settings: GroupSettings): void => editRuleSet(tab, (set) => setGroup(set, id, settings))

  function setBiomes(text: string): void {
    const names = parseList(text)
    change(names ? { biomes: names } : { biomes: undefined, allBiomes: undefined })
  }

  return (
    <Section title={t('rules.group')}>
      <NameRow label={t('rules.groupName')} value={name} onCommit={(typed) => change({ name: typed })} />
      {biomes.length === 0 && (
        <CaptionedSwitch
          label={t('rules.optional')}
          checked={optional}
          onChange={(isOn) => change({ optional: isOn || undefined })}
        />
      )}
      <Field label={t('rules.biomes')}>
        <TextField
          label={t('rules.biomes')}
          value={biomes.join(', ')}
          placeholder={t('rules.everywhere')}
          onCommit={setBiomes}
        />
      </Field>
      {biomes.length > 1 && (
        <CaptionedSelect
          label={t('rules.needs')}
          value={allBiomes}
          options={[
            { value: false, label: t('rules.anyBiome') },
            { value: true, label: t('rules.allBiomes') },
          ]}
          onChange={(needsAll) => change({ allBiomes: needsAll || undefined })}
        />
      )}
      <Hint>{t('rules.groupHint')}</Hint>
    </Section>
  )
}
