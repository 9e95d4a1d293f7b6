import { ListPlus, Plus, Shapes, WandSparkles } from 'lucide-react'
import { newId } from '#shared/base/ids'
import { addEnum, addType, definitionsOf } from '#shared/types/edits'
import type { EnumDefinition, ProjectTypes, TypeDefinition } from '#shared/types/model'
import type { Subject } from '#shared/uses/subject'
import type { Action } from '../actions/action'
import { useTabValue } from '../documents/editor'
import { defineInUse, openTypes, typesView, type TypesTab } from '../documents/projectTypes'
import { findingUses } from '../uses/actions'
import { keyOf } from '../uses/documentKeys'

export const showTypes: Action = {
  label: 'types.open',
  icon: Shapes,
  menu: 'file',
  separated: true,
  run: () => openTypes(),
}

export const newType: Action<TypesTab> = {
  label: 'types.newType',
  icon: Plus,
  menu: 'editor',
  run: (tab) => typesView(tab).setState({ selected: addNamed(tab, addType) }),
}

export const newEnum: Action<TypesTab> = {
  label: 'types.newEnum',
  icon: ListPlus,
  menu: 'editor',
  run: (tab) => typesView(tab).setState({ selected: addNamed(tab, (types, id) => addEnum(types, id, newId())) }),
}

export const defineAll: Action<TypesTab> = {
  label: 'types.defineAll',
  icon: WandSparkles,
  menu: 'editor',
  separated: true,
  run: (tab) => defineInUse(tab),
}

/** Adds a definition, whose name is the first thing to type. Gives its id. */
export function addNamed(tab: TypesTab, add: (types: ProjectTypes, id: string) => ProjectTypes): string {
  const id = newId()
  tab.edit((types) => add(types, id))
  typesView(tab).setState({ naming: id })
  return id
}

export function useSelected(tab: TypesTab): TypeDefinition | EnumDefinition | undefined {
  return useTabValue(tab, selectedIn)
}

function selectedIn(tab: TypesTab): TypeDefinition | EnumDefinition | undefined {
  const all = definitionsOf(tab.content)
  return all.find(({ id }) => id === typesView(tab).getState().selected) ?? all[0]
}

export function typeSubject(tab: TypesTab): Subject | undefined {
  const type = selectedIn(tab)
  return type && 'fields' in type
    ? { kind: 'type', name: type.name, document: keyOf(tab.source), id: type.id }
    : undefined
}

export const findTypeUses = findingUses(typeSubject)
