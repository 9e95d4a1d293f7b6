import { ImageOff, Link } from 'lucide-react'
import { basename } from 'pathe'
import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import { attempt } from '../../notices/notices'
import { Button } from '../../ui/Button'
import { Placeholder } from '../../ui/Placeholder'
import { Field, Hint } from '../../ui/Section'
import css from './FileField.module.css'

interface Props {
  label: string
  file: string | undefined
  isMissing?: boolean
  choose: () => unknown
}

/** Names a linked file, and asks for another. */
export function FileField({ label, file, isMissing = false, choose }: Props): JSX.Element {
  return (
    <Field label={label}>
      <Button
        aria-label={label}
        aria-description={file}
        title={file}
        icon={isMissing ? ImageOff : undefined}
        className={css.file}
        onClick={() => void attempt(choose)}
      >
        <span>{file === undefined ? t('app.choose') : basename(file)}</span>
      </Button>
    </Field>
  )
}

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
