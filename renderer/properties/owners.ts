import {
  Braces,
  Brackets,
  Crosshair,
  DecimalsArrowRight,
  File,
  Hash,
  Palette,
  ToggleLeft,
  Type,
  type LucideIcon,
} from 'lucide-react'
import { uniqueName } from '#shared/base/names'
import { blankProperty, PROPERTY_TYPES, withProperty, type AnnotationEdit } from '#shared/map/edits/properties'
import type { Annotated, GameMap, Property, Tileset } from '#shared/map/model'
import type { Action } from '../actions/action'
import type { Tab } from '../documents/Tab'

export interface OwnersProps {
  /** Where file paths are measured from, and objects are found. */
  tab: Tab<GameMap | Tileset>
  /** The whole selection. */
  owners: Annotated[]
  /** Must apply the edit to each of the owners, as one undo step. */
  onEdit: (edit: AnnotationEdit) => void
}

export const TYPE_ICONS: Record<Property['type'], LucideIcon> = {
  string: Type,
  int: Hash,
  float: DecimalsArrowRight,
  bool: ToggleLeft,
  color: Palette,
  file: File,
  object: Crosshair,
  class: Braces,
  json: Brackets,
}

/** Those that any of the owners has. */
export function propertyNames(owners: Annotated[]): string[] {
  return [...new Set(owners.flatMap(({ properties = [] }) => properties.map(({ name }) => name)))]
}

export function typeActions(choose: (type: Property['type']) => void): Action[] {
  return PROPERTY_TYPES.map((type) => ({
    label: `objects.type_${type}`,
    icon: TYPE_ICONS[type],
    run: () => choose(type),
  }))
}

let justAdded: string | undefined

export function addActions({ owners, onEdit }: OwnersProps): Action[] {
  return typeActions((type) => {
    const name = uniqueName('property', propertyNames(owners))
    justAdded = name
    onEdit((owner) => withProperty(owner, blankProperty(name, type)))
  })
}

/** True once for a new property, whose name is the first thing to type. */
export function claimFocus(name: string): boolean {
  if (justAdded !== name) return false
  justAdded = undefined
  return true
}
