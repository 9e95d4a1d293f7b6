// What types, enums, fields and enum values have in common: a name, and a place in their list.

import { ArrowDown, ArrowUp, Ellipsis, History, Trash2 } from 'lucide-react'
import { useEffect, useRef, type JSX } from 'react'
import { useStore } from 'zustand'
import { t } from '#shared/messages/translate'
import { remove, rename } from '#shared/types/changes'
import { findWithSiblings, forgetFormerNames, moveDefinition } from '#shared/types/edits'
import { fieldsHolding } from '#shared/types/lookup'
import type { Definition } from '#shared/types/model'
import type { Action } from '../actions/action'
import { MenuButton } from '../actions/ActionMenu'
import { changeTypes, typesView, type TypesTab } from '../documents/projectTypes'
import { attempt } from '../notices/notices'
import { requireName } from '../ui/fields'
import { TextField } from '../ui/TextField'

interface Props {
  tab: TypesTab
  definition: Definition
}

export function DefinitionName({
  tab,
  definition: { id, name, formerNames },
  label,
}: Props & { label: string }): JSX.Element {
  const input = useRef<HTMLInputElement>(null)
  const isNaming = useStore(typesView(tab), ({ naming }) => naming === id)
  useEffect(() => {
    if (!isNaming) return
    input.current?.focus()
    typesView(tab).setState({ naming: undefined })
  }, [tab, isNaming])

  const tidy = (text: string): string => text.trim().normalize('NFC')
  const isTaken = (text: string): boolean =>
    findWithSiblings(tab.content, id)[1].some((sibling) => sibling.name === tidy(text))
  return (
    <TextField
      ref={input}
      label={label}
      value={name}
      title={formerNames && t('types.formerly', { names: formerNames.join(', ') })}
      validate={(text) => requireName(text) ?? (isTaken(text) ? t('types.nameTaken') : undefined)}
      onCommit={(text) => void attempt(() => changeTypes(tab, (types) => rename(types, id, tidy(text))))}
    />
  )
}

export function DefinitionMenu({ tab, definition: { id, name, formerNames } }: Props): JSX.Element {
  const move = (step: 1 | -1): Pick<Action, 'enabled' | 'run'> => ({
    enabled: () => moveDefinition(tab.content, id, step) !== tab.content,
    run: () => tab.edit((types) => moveDefinition(types, id, step)),
  })
  const actions = (): Action[] => [
    { label: 'types.moveUp', icon: ArrowUp, ...move(-1) },
    { label: 'types.moveDown', icon: ArrowDown, ...move(1) },
    {
      label: 'types.forget',
      icon: History,
      separated: true,
      enabled: () => formerNames !== undefined,
      run: () => tab.edit((types) => forgetFormerNames(types, id)),
    },
    {
      label: 'types.delete',
      icon: Trash2,
      enabled: () => fieldsHolding(tab.content, id).length === 0,
      run: () => changeTypes(tab, (types) => remove(types, id)),
    },
  ]
  return <MenuButton icon={Ellipsis} label={t('types.menuOf', { name })} actions={actions} />
}
