import { Pipette } from 'lucide-react'
import type { JSX } from 'react'
import { patched } from '#shared/base/patching'
import { setColorKey } from '#shared/map/edits/tiles'
import type { SizedImage, TileGrid, Tileset } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { usePicture } from '../../canvas/images'
import type { Edit } from '../../documents/Tab'
import { IconButton } from '../../ui/Button'
import { CaptionedNumber } from '../../ui/captioned'
import { ColorField } from '../../ui/ColorField'
import { SizeField } from '../../ui/NumberField'
import { Field } from '../../ui/Section'

interface Props {
  grid: TileGrid
  image: SizedImage
  onEdit: (edit: Edit<Tileset>) => void
  /** Whether a press on the picture takes its colour as the key. */
  isPicking: boolean
  onPicking: (isPicking: boolean) => void
}

/** How a tileset's image is cut, and which of its colours is empty. */
export function GridFields({ grid, image, onEdit, isPicking, onPicking }: Props): JSX.Element {
  const unkeyed = usePicture({ file: image.file })
  const set = (changes: Partial<TileGrid>): void => onEdit((tileset) => patched(tileset, changes))
  const setKey = (colorKey?: string): void => onEdit((tileset) => setColorKey(tileset, colorKey))
  const most = Math.max(image.width, image.height)
  return (
    <>
      <SizeField
        label={t('tileset.tileSize')}
        value={{ width: grid.tileWidth, height: grid.tileHeight }}
        max={most}
        onCommit={({ width, height }) => set({ tileWidth: width, tileHeight: height })}
      />
      {(['margin', 'spacing'] as const).map((gap) => (
        <CaptionedNumber
          key={gap}
          label={t(`tileset.${gap}`)}
          value={grid[gap]}
          suffix="px"
          min={0}
          max={most}
          integer
          onCommit={(value) => set({ [gap]: value })}
        />
      ))}
      <Field label={t('tileset.colorKey')}>
        <ColorField label={t('tileset.colorKey')} value={image.colorKey} onCommit={setKey} opaque />
        <IconButton
          icon={Pipette}
          label={t('tileset.tool_colorKey')}
          aria-pressed={isPicking}
          disabled={!unkeyed}
          onClick={() => onPicking(!isPicking)}
        />
      </Field>
    </>
  )
}
