// What types, enums, fields and enum values have in common: a name, and a place in their list.

import { ArrowDown, ArrowUp, Ellipsis, History, Trash2 } from 'lucide-react'
import { useEffect, useRef, type JSX } from 'react'
import { useStore } from 'zustand'
import { t } from '#shared/messages/translate'
import { remove, rename } from '#shared/types/changes'
import { findWithSiblings, forgetFormerNames, moveDefinition } from '#shared/types/edits'
import { isUsableName } from '#shared/types/enums'
import { fieldsHolding } from '#shared/types/lookup'
import type { Definition, ProjectTypes } from '#shared/types/model'
import { isError } from '#shared/base/problems'
import { typeProblems } from '#shared/project/instances'
import type { Action } from '../actions/action'
import { MenuButton } from '../actions/ActionMenu'
import { changeTypes, typesView, type TypesTab } from '../documents/projectTypes'
import { attempt } from '../notices/notices'
import { requireName } from '../ui/fields'
import { TextField } from '../ui/TextField'
import { workspaceDocuments } from '../documents/workspaceDocuments'
import { ask } from '../ui/Dialog'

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
  function whyRefused(wanted: string): string | undefined {
    if (findWithSiblings(tab.content, id)[1].some((sibling) => sibling.name === wanted)) return t('types.nameTaken')
    const choices = tab.content.enums.find(({ values }) => values.some((value) => value.id === id))
    return choices && !isUsableName(wanted, choices) ? t('types.commaInFlag', { name: wanted }) : undefined
  }
  return (
    <TextField
      ref={input}
      label={label}
      value={name}
      title={formerNames && t('types.formerly', { names: formerNames.join(', ') })}
      validate={(text) => requireName(text) ?? whyRefused(tidy(text))}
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
      run: () => removeAsking(tab, { id, name }),
    },
  ]
  return <MenuButton icon={Ellipsis} label={t('types.menuOf', { name })} actions={actions} />
}

/** Asks first where values would no longer fit, as those of a deleted enum value do. */
async function removeAsking(tab: TypesTab, { id, name }: Definition): Promise<void> {
  const { all } = await workspaceDocuments()
  const errorsUnder = (types: ProjectTypes): number =>
    all
      .flatMap(({ file, content }) =>
        typeProblems(file === tab.document.file ? types : content, file ?? '', (linked) =>
          linked === tab.document.file ? types : undefined,
        ),
      )
      .filter(isError).length
  const count = errorsUnder(remove(tab.content, id).types) - errorsUnder(tab.content)
  const question = { title: t('types.deleteTitle', { name }), text: t('types.deleteText', { count }) }
  if (count > 0 && !(await ask({ ...question, choices: ['types.delete'] }))) return
  await changeTypes(tab, (types) => remove(types, id))
}
