import { sumBy, union } from 'es-toolkit'
import { MoveRight } from 'lucide-react'
import { useMemo, type JSX } from 'react'
import { areaOf } from '#shared/base/geometry'
import type { RgbaImage } from '#shared/imaging/image'
import { colorsOf, turnHue } from '#shared/imaging/paletteSwap'
import { t } from '#shared/messages/translate'
import { swapColor } from '#shared/sprite/variant'
import { pictureNow, useImagesRevision } from '../../canvas/images'
import { useContent } from '../../documents/Tab'
import { ColorField } from '../../ui/ColorField'
import { Hint, Section } from '../../ui/Section'
import type { SpriteTab } from '../view'
import css from './sources.module.css'

/** Pixel art has fewer. Painted art has thousands, and is recoloured where it was painted. */
const MAX_LISTED = 64
/** Of larger art, every few slices are counted, since they must all be in memory. */
const MOST_COUNTED_PIXELS = 32 * 1024 * 1024
const HUE_STEPS = 16

/** For a variant, and for a sprite that was one. */
export function PaletteSection({ tab }: { tab: SpriteTab }): JSX.Element | null {
  const { palette, variantOf } = useContent(tab)
  return variantOf || palette ? <Swaps tab={tab} /> : null
}

function Swaps({ tab }: { tab: SpriteTab }): JSX.Element {
  const { slices, palette = {} } = useContent(tab)
  useImagesRevision()
  const step = Math.ceil(sumBy(slices, areaOf) / MOST_COUNTED_PIXELS)
  const colors = colorsIn(
    tab,
    slices.filter((_, index) => index % step === 0).flatMap(({ picture }) => pictureNow(picture)?.pixels ?? []),
  )
  const listed = union(colors.slice(0, MAX_LISTED), Object.keys(palette))
  return (
    <Section title={t('variant.colors')}>
      <Hint>{t('variant.colorsHint')}</Hint>
      <ul>
        {listed.map((color) => (
          <SwapRow
            key={color}
            color={color}
            value={palette[color] ?? color}
            onCommit={(to) => tab.edit((sprite) => swapColor(sprite, color, to))}
          />
        ))}
      </ul>
      {colors.length > MAX_LISTED && <Hint>{t('variant.moreColors', { count: colors.length - MAX_LISTED })}</Hint>}
    </Section>
  )
}

const counted = new WeakMap<SpriteTab, { images: RgbaImage[]; colors: string[] }>()

/** Each swap loads pictures too, which must not have the art counted again. */
function colorsIn(tab: SpriteTab, images: RgbaImage[]): string[] {
  const last = counted.get(tab)
  if (last?.images.length === images.length && last.images.every((image, at) => image === images[at]))
    return last.colors
  const colors = colorsOf(images)
  counted.set(tab, { images, colors })
  return colors
}

interface SwapRowProps {
  color: string
  value: string
  onCommit: (color: string | undefined) => void
}

function SwapRow({ color, value, onCommit }: SwapRowProps): JSX.Element {
  const hues = useMemo(
    () => [...new Set(Array.from({ length: HUE_STEPS }, (_, step) => turnHue(color, (360 * step) / HUE_STEPS)))],
    [color],
  )
  return (
    <li className={css.source}>
      <i className={css.color} title={color} style={{ background: color }} />
      <MoveRight />
      <ColorField
        label={t('variant.swap', { color })}
        value={value}
        placeholder={color}
        presets={hues.length > 1 ? hues : undefined}
        opaque
        onCommit={onCommit}
      />
    </li>
  )
}
