// How a type's objects look on a map, and how they are placed there.

import { X } from 'lucide-react'
import type { JSX } from 'react'
import { namesOf } from '#shared/base/collections'
import type { Size } from '#shared/base/geometry'
import { LIMITS } from '#shared/base/limits'
import { compareNaturally, stemOf } from '#shared/base/names'
import { isInPalette } from '#shared/map/edits/entities'
import { ALIGNMENTS } from '#shared/map/drawingModel'
import { t } from '#shared/messages/translate'
import type { NamedDocument } from '#shared/project/documents'
import { changeAppearance } from '#shared/types/changes'
import { setAppearance, type Appearance } from '#shared/types/edits'
import {
  LEFT_OUT_OF,
  TILE_FITS,
  type ProjectTypes,
  type SpriteArt,
  type TileArt,
  type TypeDefinition,
} from '#shared/types/model'
import { changeTypes, type TypesTab } from '../documents/projectTypes'
import { loadSprite, spriteNow, useSpritesRevision } from '../documents/referredDocuments'
import { workspaceDocuments } from '../documents/workspaceDocuments'
import { attempt } from '../notices/notices'
import { animationOf, compiledOf, poseAt } from '../spriteDrawing/playback'
import { TypePicture } from '../spriteDrawing/TypePicture'
import { Button, IconButton } from '../ui/Button'
import { CaptionedSelect, CaptionedSwitch } from '../ui/captioned'
import { showDialog } from '../ui/Dialog'
import { NumberField } from '../ui/NumberField'
import { Field, Section } from '../ui/Section'
import { Select } from '../ui/Select'
import { TextField } from '../ui/TextField'
import { parseList } from '../ui/fields'
import { TileDialog } from './TileDialog'

interface Props {
  tab: TypesTab
  types: ProjectTypes
  type: TypeDefinition
  documents: NamedDocument[]
}

const PIVOTS = ALIGNMENTS.map((name, index) => ({ name, x: (index % 3) / 2, y: Math.floor(index / 3) / 2 }))

export function OnMaps({ tab, types, type, documents }: Props): JSX.Element {
  useSpritesRevision()
  const { id, art, size, pivot = { x: 0, y: 0 } } = type
  const set = (looks: Appearance): void => tab.edit((old) => setAppearance(old, id, looks))
  /** For a size, which the objects in every map may have to follow. */
  const change = (looks: Appearance): Promise<void> => changeTypes(tab, (old) => changeAppearance(old, id, looks))
  const resize = (to: Size | undefined): void => void attempt(() => change({ size: to }))

  const [spriteArt, tileArt] = [art?.kind === 'sprite' ? art : undefined, art?.kind === 'tile' ? art : undefined]
  const sprite = spriteArt && spriteNow(spriteArt.file)
  const saved = documents.flatMap(({ file, content }) => (content.kind === 'sprite' && file) || [])
  const spriteFiles = [...new Set([...saved, ...(spriteArt ? [spriteArt.file] : [])])].sort(compareNaturally)

  /** A type's first picture gives it its size and its pivot. */
  async function chooseSprite(file: string | undefined): Promise<void> {
    if (file === undefined) return set({ art: tileArt })
    const chosen: SpriteArt = { kind: 'sprite', file }
    const box = poseAt(await loadSprite(file), chosen, 0)?.box
    if (size || !box) return set({ art: chosen })
    const { x, y, width, height } = box
    await change({ art: chosen, size: { width, height }, pivot: type.pivot ?? { x: 0 - x / width, y: 0 - y / height } })
  }

  async function chooseTile(): Promise<void> {
    // The dialog keeps what it is given, and `documents` may still be on their way.
    const { all } = await workspaceDocuments()
    const take = (chosen: TileArt): Promise<void> => {
      const { width, height } = chosen.rect
      return change({ art: { ...tileArt, ...chosen }, size: size ?? { width, height } })
    }
    showDialog((close) => (
      <TileDialog type={type} documents={all} onClose={close} onChoose={(chosen) => void attempt(() => take(chosen))} />
    ))
  }

  return (
    <Section title={t('entities.onMaps')}>
      <CaptionedSwitch
        label={t('entities.inPalette')}
        checked={isInPalette(types, type)}
        onChange={(inPalette) => set({ inPalette })}
      />
      <Field label={t('entities.tags')}>
        <TextField
          label={t('entities.tags')}
          placeholder={t('objects.none')}
          value={type.tags?.join(', ') ?? ''}
          onCommit={(text) => set({ tags: parseList(text) })}
        />
      </Field>
      <Field label={t('objects.shape_sprite')}>
        {spriteArt && <TypePicture type={type} size={24} />}
        <Select
          label={t('objects.shape_sprite')}
          value={spriteArt?.file}
          options={[undefined, ...spriteFiles].map((value) => ({
            value,
            label: value ? stemOf(value) : t('objects.none'),
          }))}
          onChange={(file) => void attempt(() => chooseSprite(file))}
        />
      </Field>
      {spriteArt && sprite && (
        <CaptionedSelect
          label={t('objects.animation')}
          value={spriteArt.animation ?? animationOf(sprite)?.name}
          placeholder={spriteArt.animation}
          options={namesOf(compiledOf(sprite).animations).map((name) => ({ value: name, label: name }))}
          onChange={(animation) => set({ art: { ...spriteArt, animation } })}
        />
      )}
      <Field label={t('entities.tile')}>
        {tileArt && <TypePicture type={type} size={24} />}
        <Button onClick={() => void attempt(chooseTile)}>{t('entities.chooseTile')}</Button>
        {tileArt && <IconButton icon={X} label={t('entities.removeTile')} onClick={() => set({ art: undefined })} />}
      </Field>
      {tileArt && <TileArtFields art={tileArt} onChange={(changed) => set({ art: changed })} />}
      <Field label={t('objects.size')}>
        {(['width', 'height'] as const).map((side) => (
          <NumberField
            key={side}
            label={t(`objects.${side}`)}
            prefix={side === 'width' ? 'W' : 'H'}
            placeholder={t('entities.oneCell')}
            value={size?.[side]}
            min={1}
            max={LIMITS.mapSide}
            integer
            onCommit={(typed) => resize({ width: typed, height: typed, ...size, [side]: typed })}
            onClear={() => resize(undefined)}
          />
        ))}
      </Field>
      <CaptionedSelect
        label={t('entities.pivot')}
        value={PIVOTS.find(({ x, y }) => x === pivot.x && y === pivot.y)}
        placeholder={t('entities.pivotOther', { x: Math.round(100 * pivot.x), y: Math.round(100 * pivot.y) })}
        options={PIVOTS.map((value) => ({ value, label: t(`entities.pivot_${value.name}`) }))}
        onChange={(chosen) => set({ pivot: chosen && { x: chosen.x, y: chosen.y } })}
      />
      <CaptionedSwitch
        label={t('entities.resizable')}
        checked={!type.fixedSize}
        onChange={(on) => void attempt(() => change({ fixedSize: !on || undefined }))}
      />
    </Section>
  )
}

function TileArtFields({ art, onChange }: { art: TileArt; onChange: (art: TileArt) => void }): JSX.Element {
  return (
    <>
      <CaptionedSelect
        label={t('entities.fit')}
        value={art.fit}
        options={[undefined, ...TILE_FITS].map((value) => ({
          value,
          label: t(value === 'repeat' && art.borders ? 'entities.nineSlice' : `entities.fit_${value ?? 'stretch'}`),
        }))}
        onChange={(fit) => onChange({ ...art, fit })}
      />
      <CaptionedSelect
        label={t('entities.shown')}
        value={art.leftOutOf}
        options={[undefined, ...LEFT_OUT_OF].map((value) => ({
          value,
          label: t(`entities.shown_${value ?? 'everywhere'}`),
        }))}
        onChange={(leftOutOf) => onChange({ ...art, leftOutOf })}
      />
    </>
  )
}
