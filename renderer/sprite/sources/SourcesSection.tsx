import { FileImage, Folder, ImageOff, Link } from 'lucide-react'
import { basename } from 'pathe'
import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import { slicesFrom } from '#shared/sprite/arrangement'
import type { Source } from '#shared/sprite/model'
import { ActionButton } from '../../actions/ActionButton'
import { usePicture } from '../../canvas/images'
import { useContent } from '../../documents/Tab'
import { attempt, useNotices } from '../../notices/notices'
import { IconButton } from '../../ui/Button'
import { Section } from '../../ui/Section'
import type { SpriteTab } from '../view'
import { RelinkButton } from './MissingSource'
import { isFolder, relink } from './relink'
import { applyOtherSprite } from './ReskinDialog'
import css from './sources.module.css'

export function SourcesSection({ tab }: { tab: SpriteTab }): JSX.Element {
  const { sources } = useContent(tab)
  return (
    <Section title={t('sprite.sources')} tools={<ActionButton action={applyOtherSprite} tab={tab} />}>
      <ul>
        {sources.map((source) => (
          <SourceRow key={source.id} tab={tab} source={source} />
        ))}
      </ul>
    </Section>
  )
}

/** Keeps Relink in sight on the inspector's other pages, for as long as it is needed. */
export function MissingSources({ tab }: { tab: SpriteTab }): JSX.Element | null {
  return useHasGone(useContent(tab).sources) ? <SourcesSection tab={tab} /> : null
}

function useHasGone(sources: Source[]): boolean {
  return useNotices(({ notices }) =>
    notices.some(({ file, key }) => key === 'files.missing' && sources.some(({ path }) => path === file)),
  )
}

function SourceRow({ tab, source }: { tab: SpriteTab; source: Source }): JSX.Element {
  const sprite = useContent(tab)
  const slices = slicesFrom(sprite, source.id)
  const picture = usePicture(source.kind === 'sheet' ? { file: source.path } : slices[0]?.picture)
  // A picture outlives its file on screen, so a file that has only just gone is known by its report.
  const hasGone = useHasGone([source])
  const isMissing = picture === null || hasGone
  const name = basename(source.path)
  const Icon = isMissing ? ImageOff : isFolder(sprite, source) ? Folder : FileImage
  return (
    <li className={css.source} data-missing={isMissing}>
      <Icon />
      <span title={source.path}>{name}</span>
      <small>{isMissing ? t('sprite.missing') : t('sprite.sliceCount', { count: slices.length })}</small>
      {isMissing ? (
        <RelinkButton tab={tab} source={source} />
      ) : (
        <IconButton
          icon={Link}
          label={t('sprite.relinkNamed', { name })}
          onClick={() => void attempt(() => relink(tab, source))}
        />
      )}
    </li>
  )
}
