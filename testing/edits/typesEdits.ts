import { changeValueType, remove, rename } from '#shared/types/changes'
import * as edits from '#shared/types/edits'
import { mayHold } from '#shared/types/lookup'
import { POINTS_MODES, SIMPLE_KINDS, TYPE_USES, type ProjectTypes } from '#shared/types/model'
import { blankValue } from '#shared/types/values'
import type { Dice } from './dice'

/** The edits that the editor could offer now, by name. */
export function typesEdits(dice: Dice, t: ProjectTypes) {
  const [type, struct, choices] = [dice.pick(t.types), dice.pick(t.types), dice.pick(t.enums)]
  const field = dice.pick(type?.fields ?? [])
  const { id } = dice.pick([type, choices, field, dice.pick(choices?.values ?? [])].filter(Boolean)) ?? { id: '' }
  const holds = dice.pick([
    { kind: 'number', min: dice.int(0, 5) },
    { kind: dice.pick(SIMPLE_KINDS) },
    ...(choices ? [{ kind: 'enum', enum: choices.id }] : []),
    ...(type && mayHold(t, type, struct) ? [{ kind: 'struct', type: struct.id }] : []),
  ])
  return {
    addType: () => edits.addType(t, dice.id()),
    addEnum: () => edits.addEnum(t, dice.id(), dice.id()),
    rename: () => rename(t, id, dice.name()).types,
    remove: () => remove(t, id).types,
    move: () => edits.moveDefinition(t, id, dice.pick([1, -1])),
    ...(choices && {
      addEnumValue: () => edits.addEnumValue(t, choices.id, dice.id()),
      setEnumOptions: () =>
        edits.setEnumOptions(t, choices.id, { flags: dice.maybe(true), numbered: dice.maybe(true) }),
    }),
    ...(type && {
      addField: () => edits.addField(t, type.id, dice.id()),
      setAppearance: () => edits.setAppearance(t, type.id, { color: dice.pick(edits.TYPE_COLORS) }),
      setUses: () =>
        edits.setAppearance(t, type.id, { usedFor: dice.maybe(dice.some([...TYPE_USES])), isOpen: dice.maybe(true) }),
      setBehavior: () => edits.setAppearance(t, type.id, { behavior: dice.maybe(anyBehavior(dice)) }),
      setPlacing: () =>
        edits.setAppearance(t, type.id, {
          size: dice.maybe({ width: dice.int(0, 32), height: dice.int(0, 32) }),
          pivot: dice.maybe({ x: dice.int(0, 2) / 2, y: dice.int(0, 2) / 2 }),
          fixedSize: dice.maybe(true),
          inPalette: dice.maybe(dice.flag()),
        }),
    }),
    ...(field && {
      setPointsMode: () => edits.setPointsMode(t, field.id, dice.pick(POINTS_MODES)),
      setDefault: () => edits.setDefault(t, field.id, dice.maybe(blankValue(field.holds, t))),
      changeValueType: () => changeValueType(t, field.id, dice.flag() ? holds : { kind: 'list', item: holds }).types,
    }),
  }
}

export function anyBehavior(dice: Dice) {
  return dice.pick([
    { kind: 'pickup', gives: dice.name(), ...dice.maybe({ body: { airJumps: dice.int(0, 2) } }) },
    { kind: 'lock', needs: dice.name(), consumes: dice.flag() },
    { kind: 'door' },
    { kind: 'spring', height: dice.int(0, 99) },
    { kind: 'mover', path: [[dice.int(0, 99), dice.int(0, 99)]], periodMs: dice.int(1, 999) },
    { kind: 'goal', after: dice.some(['key', 'boots']) },
  ])
}
