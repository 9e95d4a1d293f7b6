import { useState, type JSX } from 'react'
import { isNamedKind, kindOfPart, partOf } from '#shared/map/cellParts'
import {
  isSlopeRole,
  lengthAlong,
  partAs,
  sideOf,
  sidesOf,
  withRole,
  withSide,
  type Marked,
  type CellSide,
} from '#shared/map/edits/cellParts'
import { COLLISION_KINDS, PART_ROLES, type CollisionKind, type NamedKind, type PartRole } from '#shared/map/model'
import type { TileSource } from '#shared/map/tiles'
import { t } from '#shared/messages/translate'
import type { Edit, Gesture } from '#shared/project/openDocument'
import { CaptionedSelect } from '../ui/captioned'
import { commonValue } from '../ui/fields'
import { NumberField } from '../ui/NumberField'
import { Field } from '../ui/Section'
import { labelOfSide, PartHandles } from './PartHandles'

export function labelOfKind(kind: CollisionKind): string {
  return isNamedKind(kind) ? t(`map.kind_${kind}`) : t(`shapes.part_${partOf(kind)?.role ?? 'blocked'}`)
}

interface Props<Of> {
  label: string
  /** Every edit goes to all of them. The handles are on the first. */
  marked: Marked[]
  /** What the first looks like. */
  picture?: TileSource
  tab: { edit(edit: Edit<Of>): void; begin(): Gesture<Of> }
  toEdit: (change: (marked: Marked) => CollisionKind) => Edit<Of>
}

type Choice = NamedKind | `part ${PartRole}`

/** The collision of tiles or of a value. Its `key` should change with what is selected. */
export function CollisionFields<Of>({ label, marked, picture, tab, toEdit }: Props<Of>): JSX.Element {
  // A part that is dragged out to the whole cell, or a slope that passes through level, is another kind for that moment.
  const [shaping, setShaping] = useState<PartRole>()
  const roleOf = ({ kind }: Marked): PartRole | undefined => {
    if (shaping && canBeShapedAs(kind, shaping)) return shaping
    return isNamedKind(kind) ? undefined : partOf(kind)?.role
  }
  const [role, [first]] = [commonValue(marked, roleOf), marked]
  const named = commonValue(marked, ({ kind }) => (isNamedKind(kind) ? kind : undefined))

  function choose(choice: Choice | undefined): void {
    const chosen = PART_ROLES.find((each) => choice === `part ${each}`)
    setShaping(chosen)
    if (chosen) tab.edit(toEdit(({ kind }) => withRole(kind, chosen)))
    else if (isNamedKind(choice)) tab.edit(toEdit(() => choice))
  }

  function moving(shaped: PartRole, side: CellSide, pixels: number): Edit<Of> {
    setShaping(shaped)
    return toEdit(({ kind, size }) => withSide(kind, shaped, side, pixels, size))
  }

  const sideField = (shaped: PartRole, side: CellSide): JSX.Element => (
    <NumberField
      key={side}
      label={labelOfSide(shaped, side)}
      title={labelOfSide(shaped, side)}
      value={commonValue(marked, ({ kind, size }) => sideOf(kind, shaped, side, size))}
      placeholder={t('objects.mixed')}
      min={0}
      max={marked.reduce((most, { size }) => Math.max(most, lengthAlong(shaped, side, size)), 0)}
      suffix="px"
      onCommit={(pixels) => tab.edit(moving(shaped, side, pixels))}
    />
  )

  return (
    <>
      <CaptionedSelect
        label={label}
        value={role ? `part ${role}` : named}
        options={[
          ...COLLISION_KINDS.map((kind) => ({ value: kind, label: t(`map.kind_${kind}`) })),
          ...PART_ROLES.map((each) => ({ value: `part ${each}` as const, label: t(`shapes.part_${each}`) })),
        ]}
        placeholder={t('objects.mixed')}
        onChange={choose}
      />
      {role && first && (
        <>
          <PartHandles
            {...first}
            shapedAs={role}
            picture={picture}
            tab={tab}
            moving={(side, to) => moving(role, side, to)}
          />
          {isSlopeRole(role) ? (
            <Field label={t('shapes.heights')}>{sidesOf(role).map((side) => sideField(role, side))}</Field>
          ) : (
            <>
              <Field label={t('shapes.across')}>{[sideField(role, 'left'), sideField(role, 'right')]}</Field>
              <Field label={t('shapes.down')}>{[sideField(role, 'top'), sideField(role, 'bottom')]}</Field>
            </>
          )}
        </>
      )}
    </>
  )
}

function canBeShapedAs(kind: CollisionKind, role: PartRole): boolean {
  return kindOfPart(partAs(kind, role)) === kind
}
