import type { JSX, ReactNode } from 'react'
import { useStore } from 'zustand'
import { patched } from '#shared/base/patching'
import { alignmentOn } from '#shared/map/drawing/blits'
import { gridFor, MAX_TILE_SIDE } from '#shared/map/edits/grid'
import { geometryOf } from '#shared/map/gridGeometry'
import { ALIGNMENTS } from '#shared/map/drawingModel'
import type { SizedImage, Tileset } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { ActionButton } from '../../actions/ActionButton'
import type { Edit } from '../../documents/Tab'
import { attempt } from '../../notices/notices'
import { ownAnnotations, PropertiesEditor, TypeField } from '../../properties/PropertiesEditor'
import { CaptionedSelect, CaptionedSwitch } from '../../ui/captioned'
import { PointField, SizeField } from '../../ui/NumberField'
import { Hint, Section } from '../../ui/Section'
import { InspectorPages } from '../../ui/Segmented'
import { addImages } from '../canvas/tools'
import { findUsesInTileset } from '../places'
import { RulesOnCut, RulesPage } from '../rules/RulesPage'
import { relinkImage } from '../source/choose'
import { describeCut, GridFields } from '../source/CutEditor'
import { FileField } from '../source/FileField'
import { recut } from '../source/recut'
import { NameRow, TerrainsPage } from '../terrains/TerrainsPage'
import { chooseTool, editTileset, tilesetView, type TilesetProps } from '../view'
import { TilesPage } from './TilesPage'

const PAGES = ['tileset', 'tiles', 'terrains', 'rules'] as const
const TOOL_OF_PAGE = { tileset: 'select', tiles: 'select', terrains: 'terrain', rules: 'rule' } as const

/** `children` go under the tileset's own settings. */
export function TilesetInspector({ children, ...props }: TilesetProps & { children?: ReactNode }): JSX.Element {
  const view = tilesetView(props.tab)
  const page = useStore(view, (state) => state.page)
  return (
    <>
      <InspectorPages
        value={page}
        options={PAGES.map((value) => ({ value, label: t(`tileset.page_${value}`) }))}
        onChange={(chosen) => view.setState({ page: chosen, tool: TOOL_OF_PAGE[chosen] })}
      />
      {page === 'tileset' && <TilesetPage {...props}>{children}</TilesetPage>}
      {page === 'tiles' && <TilesPage {...props} />}
      {page === 'terrains' && <TerrainsPage {...props} />}
      {page === 'rules' && <RulesPage {...props} />}
    </>
  )
}

function TilesetPage({ tab, tileset, children }: TilesetProps & { children?: ReactNode }): JSX.Element {
  const edit = (change: Edit<Tileset>): void => editTileset(tab, change)
  const set = (changes: Partial<Tileset>): void => edit((content) => patched(content, changes))
  return (
    <>
      <Section
        title={t(tileset.image ? 'tileset.tileset' : 'tileset.collection')}
        tools={<ActionButton action={findUsesInTileset} tab={tab} />}
      >
        <NameRow label={t('tileset.tilesetName')} value={tileset.name} onCommit={(name) => set({ name })} />
        <TypeField {...ownAnnotations(tab, tileset, edit)} known={[]} />
        {tileset.image ? (
          <ImageFields tab={tab} tileset={tileset} image={tileset.image} />
        ) : (
          <ActionButton action={addImages} tab={tab} labelled />
        )}
      </Section>
      {children}
      <Section title={t('tileset.drawing')}>
        <PointField
          label={t('tileset.tileOffset')}
          value={tileset.tileOffset ?? { x: 0, y: 0 }}
          integer
          onCommit={(offset) => set({ tileOffset: offset.x || offset.y ? offset : undefined })}
        />
        <CaptionedSelect
          label={t('tileset.objectAnchor')}
          value={alignmentOn(tab.content.kind === 'map' ? tab.content : {}, tileset)}
          options={ALIGNMENTS.map((value) => ({ value, label: t(`tileset.align_${value}`) }))}
          onChange={(objectAlignment) => set({ objectAlignment })}
        />
        {(['fitToGrid', 'preserveAspect'] as const).map((setting) => (
          <CaptionedSwitch
            key={setting}
            label={t(`tileset.${setting}`)}
            checked={tileset[setting] ?? false}
            onChange={(isOn) => set({ [setting]: isOn || undefined })}
          />
        ))}
        <CaptionedSwitch
          label={t('orientation.isometricTiles')}
          checked={tileset.isometricCell !== undefined}
          onChange={(isOn) =>
            set({ isometricCell: isOn ? geometryOf(gridFor(tileset, 'isometric')).cellSize : undefined })
          }
        />
        {tileset.isometricCell && (
          <SizeField
            label={t('orientation.cellSize')}
            value={tileset.isometricCell}
            max={MAX_TILE_SIDE}
            onCommit={({ width, height }) => set({ isometricCell: { width, height } })}
          />
        )}
      </Section>
      <PropertiesEditor {...ownAnnotations(tab, tileset, edit)} />
    </>
  )
}

function ImageFields({ tab, tileset, image }: TilesetProps & { image: SizedImage }): JSX.Element {
  const isPicking = useStore(tilesetView(tab), ({ tool }) => tool === 'colorKey')
  return (
    <>
      <FileField label={t('tileset.image')} file={image.file} choose={() => relinkImage(tab, image.file)} />
      <GridFields
        grid={tileset}
        image={image}
        onEdit={(edit) => editTileset(tab, edit)}
        onCut={(changes) => void attempt(() => recut(tab, changes))}
        isPicking={isPicking}
        onPicking={(picks) => chooseTool(tab, picks ? 'colorKey' : 'select')}
      />
      <Hint>{describeCut(tileset)}</Hint>
      <RulesOnCut tileset={tileset} />
    </>
  )
}
