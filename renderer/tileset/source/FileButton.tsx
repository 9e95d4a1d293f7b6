import { ImageOff } from 'lucide-react'
import { basename } from 'pathe'
import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import { attempt } from '../../notices/notices'
import { Button } from '../../ui/Button'
import css from './FileButton.module.css'

interface Props {
  label: string
  file: string | undefined
  isMissing?: boolean
  choose: () => unknown
}

/** Names a linked file, and asks for another. */
export function FileButton({ label, file, isMissing = false, choose }: Props): JSX.Element {
  return (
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
  )
}
