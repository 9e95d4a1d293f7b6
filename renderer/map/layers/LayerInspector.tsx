import type { JSX } from 'react'
import { LAYER_COLLISIONS, type LayerCollision } from '#shared/base/collisionAnswers'
import { patched } from '#shared/base/patching'
import { setLayer, type LayerSettings } from '#shared/map/edits/layers'
import type { AnnotationEdit } from '#shared/map/edits/properties'
import { allLayers, findLayer, mapLayers } from '#shared/map/layers'
import type { ImageLayer } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import type { UsesTypes } from '#shared/types/model'
import { usePicture } from '../../canvas/images'
import { useTabValue } from '../../documents/editor'
import { folderNear } from '../../documents/save'
import { PropertiesEditor, TypeField } from '../../properties/PropertiesEditor'
import { chooseImage } from '../../tilesetPanes/source/choose'
import { FileField } from '../../tilesetPanes/source/FileField'
import { CaptionedColor, CaptionedNumber, CaptionedSelect, CaptionedSwitch } from '../../ui/captioned'
import { PointField } from '../../ui/NumberField'
import { Hint, Section } from '../../ui/Section'
import { currentLayer, useSettledMap, type MapProps } from '../view'
import { RuleLayerFields } from './RuleLayerFields'

export function LayerInspector({ tab }: MapProps): JSX.Element {
  const id = useTabValue(tab, () => currentLayer(tab)?.id)
  const settled = useSettledMap(tab)
  const layer = findLayer(settled, id ?? '')
  if (!layer) {
    return (
      <Section title={t('tileset.page_layer')}>
        <Hint>{t('tileset.noLayers')}</Hint>
      </Section>
    )
  }
  const set = (settings: LayerSettings): void => tab.edit((map) => setLayer(map, layer.id, settings))
  const types = allLayers(tab.content).flatMap(({ type }) => type ?? [])
  const onEdit = (edit: AnnotationEdit, link: UsesTypes = {}): void =>
    tab.edit((map) =>
      patched(
        mapLayers(map, (each) => (each.id === layer.id ? edit(each) : each)),
        link,
      ),
    )
  const annotated = { tab, user: tab.content, owners: [layer], onEdit }
  return (
    <>
      <Section key={layer.id} title={layer.name || t(`tileset.kind_${layer.kind}`)}>
        {layer.kind === 'tiles' && (
          <CaptionedSwitch
            label={t('tileset.collides')}
            checked={layer.collides}
            onChange={(collides) => set({ collides })}
          />
        )}
        {layer.kind === 'tiles' && layer.collides && (
          <CaptionedSelect<LayerCollision | 'marked'>
            label={t('collision.actsAs')}
            value={layer.actsAs ?? 'marked'}
            options={[
              { value: 'marked', label: t('collision.asMarked') },
              ...LAYER_COLLISIONS.map((value) => ({ value, label: t(`collision.answer_${value}`) })),
            ]}
            onChange={(value) => set({ actsAs: value === 'marked' ? undefined : value })}
          />
        )}
        {layer.kind === 'rules' && <RuleLayerFields tab={tab} map={settled} layer={layer} />}
        {layer.kind === 'image' && <ImageFields tab={tab} layer={layer} set={set} />}
        <CaptionedNumber
          label={t('tileset.opacity')}
          value={layer.opacity * 100}
          suffix="%"
          min={0}
          max={100}
          step={5}
          onCommit={(percent) => set({ opacity: percent / 100 })}
        />
        <PointField label={t('tileset.offset')} value={layer.offset} onCommit={(offset) => set({ offset })} />
        <PointField
          label={t('tileset.parallax')}
          value={layer.parallax}
          step={0.1}
          onCommit={(parallax) => set({ parallax })}
        />
        <CaptionedColor label={t('tileset.tint')} value={layer.tint} onCommit={(tint) => set({ tint })} />
        {layer.kind === 'objects' && (
          <>
            <CaptionedColor label={t('tileset.color')} value={layer.color} onCommit={(color) => set({ color })} />
            <CaptionedSelect
              label={t('tileset.drawOrder')}
              value={layer.drawOrder}
              options={(['topdown', 'index'] as const).map((value) => ({ value, label: t(`tileset.order_${value}`) }))}
              onChange={(drawOrder) => set({ drawOrder })}
            />
          </>
        )}
        <TypeField {...annotated} known={types} />
      </Section>
      <PropertiesEditor {...annotated} />
    </>
  )
}

type ImageProps = MapProps & { layer: ImageLayer; set: (settings: LayerSettings) => void }

function ImageFields({ tab, layer, set }: ImageProps): JSX.Element {
  const { image } = layer
  const picture = usePicture(image)
  const choose = async (): Promise<void> =>
    set({ image: { ...image, ...(await chooseImage(folderNear(tab.document))) } })
  return (
    <>
      <FileField label={t('tileset.image')} file={image?.file} isMissing={picture === null} choose={choose} />
      {image && (
        <CaptionedColor
          label={t('tileset.colorKey')}
          value={image.colorKey}
          opaque
          onCommit={(colorKey) => set({ image: { ...image, colorKey } })}
        />
      )}
      <CaptionedSwitch label={t('tileset.repeatX')} checked={layer.repeatX} onChange={(repeatX) => set({ repeatX })} />
      <CaptionedSwitch label={t('tileset.repeatY')} checked={layer.repeatY} onChange={(repeatY) => set({ repeatY })} />
    </>
  )
}
