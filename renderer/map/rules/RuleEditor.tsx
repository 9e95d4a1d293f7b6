import { useEffect, type JSX } from 'react'
import type { MapTileset } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { ActionButton, ActionButtons } from '../../actions/ActionButton'
import { useTabValue } from '../../documents/editor'
import { chooseRuleTiles, pickRuleTiles, tilesOfRule } from '../../tilesetPanes/rules/Choices'
import { RuleList } from '../../tilesetPanes/rules/RuleList'
import { RulesPage } from '../../tilesetPanes/rules/RulesPage'
import { currentRule } from '../../tilesetPanes/ruleView'
import { sheetCamera, TileSheet } from '../../tilesetPanes/sheet/TileSheet'
import { currentUse } from '../../tilesetPanes/view'
import { Hint } from '../../ui/Section'
import { Split } from '../../ui/Split'
import { shareTileset } from '../tilesets/actions'
import { releaseImported } from '../values/actions'
import { currentRuleLayer, type MapProps, type MapTab } from '../view'
import { closeRules, layoutInMap, pointAtRules } from './actions'
import { useFiringCounts } from './firing'
import css from './RuleEditor.module.css'
import { isEditingRules, showRulesOfLayer } from './view'

type Props = MapProps & { use: MapTileset }

/** The tileset whose rules are being edited. */
export function useEditedRules(tab: MapTab): MapTileset | undefined {
  return useTabValue(tab, () => (isEditingRules(tab) ? currentUse(tab) : undefined))
}

/** Beside the map. It turns to the rules of each layer that is chosen. */
export function MapRuleList({ tab, use: { tileset, shared } }: Props): JSX.Element {
  const counts = useFiringCounts(tab)
  const hasImported = useTabValue(tab, () => releaseImported.enabled?.(tab))
  useEffect(() => followLayer(tab), [tab])
  return (
    <RuleList
      tab={tab}
      tileset={tileset}
      counts={counts}
      tools={<ActionButton action={closeRules} tab={tab} />}
      moreTools={<ActionButtons actions={[layoutInMap, pointAtRules]} tab={tab} />}
    >
      {hasImported && (
        <>
          <Hint>{t('rules.importedPins')}</Hint>
          <ActionButton action={releaseImported} tab={tab} labelled />
        </>
      )}
      {!shared && <ActionButton action={shareTileset} tab={tab} labelled />}
    </RuleList>
  )
}

function followLayer(tab: MapTab): () => void {
  let before = currentRuleLayer(tab)
  return tab.subscribe(() => {
    const [was, now] = [before, currentRuleLayer(tab)]
    before = now
    if (now?.id !== was?.id || now?.ruleSet !== was?.ruleSet) showRulesOfLayer(tab)
  })
}

/** In place of the inspector: the selected rule, over the tileset to pick its tiles from. */
export function RuleInspector({ tab, use: { tileset } }: Props): JSX.Element {
  const rule = useTabValue(tab, currentRule)
  const settings = (
    <div className={css.page}>
      <RulesPage tab={tab} tileset={tileset} />
    </div>
  )
  if (!rule) return settings
  const sheet = (
    <TileSheet
      label={t('rules.tilesOfRule')}
      store={sheetCamera(tab, 'rule')}
      tileset={tileset}
      selection={tilesOfRule(rule)}
      onSelect={(keys) => chooseRuleTiles(tab, keys)}
      onPress={(pointer) => pickRuleTiles(tab, tileset, pointer)}
    />
  )
  return (
    <Split
      direction="vertical"
      panes={[
        { id: 'rule', size: '62%', content: settings },
        { id: 'ruleTiles', content: sheet },
      ]}
    />
  )
}
