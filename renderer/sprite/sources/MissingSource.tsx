import { ImageOff, Link } from 'lucide-react'
import { basename } from 'pathe'
import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import type { Source } from '#shared/sprite/model'
import { attempt } from '../../notices/notices'
import { Button } from '../../ui/Button'
import { Placeholder } from '../../ui/Placeholder'
import { Hint } from '../../ui/Section'
import type { SpriteTab } from '../view'
import { relink } from './relink'

interface Props {
  tab: SpriteTab
  source: Source
}

/** Stands where a sheet would be. */
export function MissingSource({ tab, source }: Props): JSX.Element {
  return (
    <Placeholder>
      <ImageOff />
      <strong title={source.path}>{t('sprite.cannotRead', { name: basename(source.path) })}</strong>
      <Hint>{t('sprite.missingHint')}</Hint>
      <RelinkButton tab={tab} source={source} />
    </Placeholder>
  )
}

export function RelinkButton({ tab, source }: Props): JSX.Element {
  return (
    <Button icon={Link} onClick={() => void attempt(() => relink(tab, source))}>
      {t('sprite.relink')}
    </Button>
  )
}
