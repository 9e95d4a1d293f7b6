import { ImageOff, Link } from 'lucide-react'
import { basename } from 'pathe'
import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import { attempt } from '../../notices/notices'
import { Button } from '../../ui/Button'
import { Placeholder } from '../../ui/Placeholder'
import { Hint } from '../../ui/Section'

export function MissingFile({ file, relink }: { file: string; relink: () => unknown }): JSX.Element {
  return (
    <Placeholder>
      <ImageOff />
      <strong title={file}>{t('tileset.cannotRead', { name: basename(file) })}</strong>
      <Hint>{t('tileset.missingHint')}</Hint>
      <Button icon={Link} onClick={() => void attempt(relink)}>
        {t('tileset.relink')}
      </Button>
    </Placeholder>
  )
}
