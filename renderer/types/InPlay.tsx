import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import { firstSettings, resolveBehavior, withSettings } from '#shared/types/behavior'
import type { BehaviorKind, BehaviorSettings } from '#shared/types/behaviorModel'
import { setAppearance } from '#shared/types/edits'
import type { TypeDefinition } from '#shared/types/model'
import { BehaviorFields, KindChoice } from '../behaviors/BehaviorFields'
import { itemsInOpenDocuments } from '../behaviors/ItemFields'
import type { TypesTab } from '../documents/projectTypes'
import { Hint, Section } from '../ui/Section'

/** What a type's objects do, unless one of them says otherwise. */
export function InPlay({ tab, type }: { tab: TypesTab; type: TypeDefinition }): JSX.Element {
  const behavior = resolveBehavior(type.behavior)
  const set = (settings: BehaviorSettings | undefined): void =>
    tab.edit((types) => setAppearance(types, type.id, { behavior: settings }))
  const choose = (kind: BehaviorKind | undefined): void =>
    set(kind && firstSettings(kind, type.name, itemsInOpenDocuments()))
  return (
    <Section title={t('behaviors.inPlay')}>
      <KindChoice kinds={[behavior?.kind]} onChange={choose} />
      {behavior && (
        <>
          <Hint>{t(`behaviors.about_${behavior.kind}`)}</Hint>
          <BehaviorFields
            behaviors={[behavior]}
            typesFile={tab.document.file ?? undefined}
            onChange={(changes) => set(withSettings(type.behavior, changes))}
          />
        </>
      )}
    </Section>
  )
}
