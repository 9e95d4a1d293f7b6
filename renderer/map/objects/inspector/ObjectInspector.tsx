import { Eye, EyeOff, Trash2 } from 'lucide-react'
import type { JSX } from 'react'
import { useStore } from 'zustand'
import { patched } from '#shared/base/patching'
import { behaviorOfObject } from '#shared/map/behaviors'
import { moveObjectsToLayer, setObjects, setSpawn, updateObjects } from '#shared/map/edits/objects'
import { allObjects } from '#shared/map/layers'
import type { GameMap, MapObject } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import type { ProjectTypes, UsesTypes } from '#shared/types/model'
import { typeOf } from '#shared/types/resolve'
import { ActionButton } from '../../../actions/ActionButton'
import type { TabProps } from '../../../documents/editor'
import { useLinkedTypes } from '../../../documents/projectTypes'
import { commonType } from '../../../properties/InstanceFields'
import { PickingContext } from '../../../properties/PickButton'
import { PropertiesEditor, TypeField } from '../../../properties/PropertiesEditor'
import { IconButton } from '../../../ui/Button'
import { CaptionedSelect } from '../../../ui/captioned'
import { commonValue } from '../../../ui/fields'
import { PointField } from '../../../ui/NumberField'
import { Field, Hint, Section } from '../../../ui/Section'
import { TextField } from '../../../ui/TextField'
import { findingUses } from '../../../uses/actions'
import { useSettledMap } from '../../view'
import { placeSpawn } from '../tools/actions'
import { pickingFor } from '../tools/picking'
import { idsOf, objectLayers, objectSubject, objectView, selectedObjects, selectedSpawn, selectObjects } from '../view'
import { CollisionField } from './CollisionField'
import css from './inspector.module.css'
import { ObjectBehavior } from './ObjectBehavior'
import { FARTHEST_PIXELS, GeometryFields, OpacityField, SpriteFields, TextFields, TypeArtFields } from './ShapeFields'

/** Types that mean something to Framefall itself. */
const OWN_TYPES = ['goal']

/** The selected objects. Every edit goes to all of them. */
export function ObjectInspector({ tab }: TabProps<GameMap>): JSX.Element {
  const map = useSettledMap(tab)
  useStore(objectView(tab), ({ selection }) => selection)
  const types = useLinkedTypes(map)
  const selected = selectedObjects(tab)
  if (selected.length === 0) return <NoObjects tab={tab} />

  const [ids, objects] = [idsOf(selected), selected.map(({ object }) => object)]
  const onEdit = (change: (object: MapObject) => MapObject, link: UsesTypes = {}): void =>
    tab.edit((old) => patched(updateObjects(old, ids, change), link))
  const set = (settings: Partial<MapObject>): void => tab.edit((old) => setObjects(old, ids, settings))
  const fields = { tab, objects, onEdit }
  const annotated = { tab, user: map, owners: objects, onEdit }
  const name = commonValue(objects, (object) => object.name)
  const locked = selected.find(({ on }) => on.locked)?.on.layer
  const isShown = objects.some(({ visible }) => visible)

  function moveTo(layerId: string | undefined): void {
    if (layerId !== undefined) tab.edit((old) => moveObjectsToLayer(old, ids, layerId))
    selectObjects(tab, ids)
  }

  // A type's fields are what its objects are selected for, so they come before the numbers.
  const hasFields = Boolean(commonType(objects, types)?.fields.length)
  const placement = (
    <>
      <GeometryFields {...fields} />
      <CollisionField map={map} objects={objects} onChange={(collision) => set({ collision })} />
      <CaptionedSelect
        label={t('objects.layer')}
        value={commonValue(selected, ({ on }) => on.layer.id)}
        placeholder={t('objects.mixed')}
        options={objectLayers(tab)
          .filter((each) => !each.locked || each.layer === locked)
          .map(({ layer }) => ({ value: layer.id, label: layer.name }))
          .reverse()}
        onChange={moveTo}
      />
    </>
  )

  return (
    <fieldset aria-label={t('objects.selected')} disabled={locked !== undefined} className={css.fields}>
      <Section
        title={headingOf(objects, types)}
        tools={
          <>
            <ActionButton action={findingUses(objectSubject)} tab={tab} />
            <IconButton
              icon={isShown ? Eye : EyeOff}
              label={t(isShown ? 'objects.hide' : 'objects.show')}
              onClick={() => set({ visible: !isShown })}
            />
          </>
        }
      >
        {locked && <Hint>{t('objects.layerLocked', { name: locked.name })}</Hint>}
        <Field label={t('objects.name')}>
          <TextField
            label={t('objects.name')}
            value={name ?? ''}
            placeholder={name === undefined ? t('objects.mixed') : undefined}
            onCommit={(typed) => set({ name: typed })}
          />
        </Field>
        <TypeField {...annotated} known={[...OWN_TYPES, ...allObjects(map).flatMap(({ type }) => type || [])]} />
        <PickingContext value={pickingFor(tab, selected)}>
          <ObjectBehavior key={ids.join()} {...fields} />
        </PickingContext>
        <SpriteFields {...fields} />
        <TypeArtFields {...fields} />
        <TextFields {...fields} />
        <OpacityField {...fields} />
        {!hasFields && placement}
      </Section>
      <PickingContext value={pickingFor(tab, selected)}>
        {/* Another selection has other fields, so a pick that is under way ends. */}
        <PropertiesEditor key={ids.join()} {...annotated} />
      </PickingContext>
      {hasFields && <Section title={t('entities.placement')}>{placement}</Section>}
    </fieldset>
  )
}

/** What it does or else what type it is, before the shape that it happens to have. */
function headingOf([first, ...others]: MapObject[], types: ProjectTypes): string {
  if (!first || others.length > 0) return t('objects.several', { count: others.length + 1 })
  const does = behaviorOfObject(first, types)?.kind
  const what = does
    ? t(`behaviors.kind_${does}`)
    : (typeOf(first, types)?.name ?? t(`objects.shape_${first.shape.kind}`))
  return first.tiledId === undefined ? what : `${what} #${first.tiledId}`
}

function NoObjects({ tab }: TabProps<GameMap>): JSX.Element {
  return (
    <>
      {!selectedSpawn(tab) && (
        <Section title={t('objects.nothingSelected')}>
          <Hint>{t('objects.selectHint')}</Hint>
        </Section>
      )}
      <SpawnSection tab={tab} />
    </>
  )
}

function SpawnSection({ tab }: TabProps<GameMap>): JSX.Element {
  const { spawn } = useSettledMap(tab)
  const remove = (): void => tab.edit((map) => setSpawn(map, undefined))
  return (
    <Section
      title={t('objects.spawn')}
      tools={spawn && <IconButton icon={Trash2} label={t('objects.removeSpawn')} onClick={remove} />}
    >
      {spawn ? (
        <PointField
          label={t('objects.feet')}
          value={spawn}
          min={-FARTHEST_PIXELS}
          max={FARTHEST_PIXELS}
          onCommit={(feet) => tab.edit((map) => setSpawn(map, feet))}
        />
      ) : (
        <>
          <Hint>{t('objects.spawnHint')}</Hint>
          <ActionButton action={{ ...placeSpawn, checked: undefined }} tab={tab} labelled />
        </>
      )}
    </Section>
  )
}
