import { FileImage, Folder, FolderPlus, ImageOff, ImagePlus, Link, RotateCcw } from 'lucide-react'
import { basename, dirname } from 'pathe'
import type { JSX } from 'react'
import { isWithin } from '#shared/base/paths'
import { t } from '#shared/messages/translate'
import type { Content } from '#shared/project/documents'
import { slicesFrom } from '#shared/sprite/arrangement'
import type { Source, Sprite } from '#shared/sprite/model'
import { relinkSource } from '#shared/sprite/reconcile/relinkSource'
import { hasOtherArt, isInherited, withOtherArt } from '#shared/sprite/variant'
import { ActionButton } from '../../actions/ActionButton'
import { call } from '../../bridge/call'
import { useMiniature } from '../../canvas/frames'
import { readPicture, useImage } from '../../canvas/images'
import { relinkEverywhere } from '../../documents/relink'
import { useContent } from '../../documents/Tab'
import { attempt, useNotices } from '../../notices/notices'
import { regroupSprites } from '../../packs/PackReview'
import { Button, IconButton } from '../../ui/Button'
import { Placeholder } from '../../ui/Placeholder'
import { Hint, Section } from '../../ui/Section'
import type { SpriteTab } from '../view'
import { applyOtherSprite } from './ReskinDialog'
import css from './sources.module.css'

export function SourcesSection({ tab }: { tab: SpriteTab }): JSX.Element {
  const { sources } = useContent(tab)
  return (
    <Section
      title={t('sprite.sources')}
      tools={
        <>
          <ActionButton action={regroupSprites} tab={tab} />
          <ActionButton action={applyOtherSprite} tab={tab} />
        </>
      }
    >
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
  const sheet = useImage(source.kind === 'sheet' ? { file: source.path } : undefined)
  const firstFrame = useMiniature(source.kind === 'sheet' ? undefined : slices[0]?.picture)
  // A deleted file's picture stays cached, so look for its notice too.
  const hasGone = useHasGone([source])
  const isMissing = sheet === null || firstFrame === null || hasGone
  const name = basename(source.path)
  const Icon = isMissing ? ImageOff : isFolder(sprite, source) ? Folder : FileImage
  return (
    <li className={css.source} data-missing={isMissing}>
      <Icon />
      <span title={source.path}>{name}</span>
      <small>{isMissing ? t('sprite.missing') : t('sprite.sliceCount', { count: slices.length })}</small>
      {isInherited(sprite, source.id) ? (
        <OtherArtButtons tab={tab} source={source} />
      ) : isMissing ? (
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

function OtherArtButtons({ tab, source }: Props): JSX.Element {
  const [name, near] = [basename(source.path), dirname(source.path)]
  const use = (path?: string): void => tab.edit((sprite) => withOtherArt(sprite, source.id, path))
  function choose(ask: () => Promise<(string | null)[]>): void {
    void attempt(async () => {
      const [path] = await ask()
      if (path) use(path)
    })
  }
  return (
    <>
      <IconButton
        icon={ImagePlus}
        label={t('variant.otherArtFor', { name })}
        onClick={() => choose(() => call('chooseFiles', { only: 'sources', several: false, near }))}
      />
      <IconButton
        icon={FolderPlus}
        label={t('variant.otherFolderFor', { name })}
        onClick={() => choose(async () => [await call('chooseFolder', { near })])}
      />
      {hasOtherArt(tab.content, source.id) && (
        <IconButton icon={RotateCcw} label={t('variant.sameArtFor', { name })} onClick={() => use()} />
      )}
    </>
  )
}

function RelinkButton({ tab, source }: Props): JSX.Element {
  return (
    <Button icon={Link} onClick={() => void attempt(() => relink(tab, source))}>
      {t('sprite.relink')}
    </Button>
  )
}

function isFolder(sprite: Sprite, { id, path }: Source): boolean {
  return slicesFrom(sprite, id).some(({ picture: { file } }) => file !== path && isWithin(path, file))
}

/** Asks where a source is now. */
async function relink(tab: SpriteTab, source: Source): Promise<void> {
  const near = dirname(source.path)
  const [path] = isFolder(tab.content, source)
    ? [await call('chooseFolder', { near })]
    : await call('chooseFiles', { only: source.kind === 'sheet' ? 'images' : 'sources', several: false, near })
  if (!path) return
  const pages = isFolder(tab.content, source) ? [] : await pagesOf(source, path)
  const mend = (content: Content): Content =>
    content.kind === 'sprite'
      ? content.sources.reduce(
          (each, { id, path: from }) => (from === source.path ? relinkSource(each, id, path, pages) : each),
          content,
        )
      : content
  if (await relinkEverywhere(tab, { from: source.path, to: path }, mend)) return
  tab.edit((sprite) => relinkSource(sprite, source.id, path, pages))
}

/** Reads the file once, which refuses a wrong one by name and opens an atlas's pages to the window. */
async function pagesOf({ kind }: Source, file: string): Promise<string[]> {
  if (kind === 'sheet') return readPicture({ file }).then(() => [file])
  const { documents } = await call('importFile', { file })
  const slices = documents.flatMap(({ content }) => (content.kind === 'sprite' ? content.slices : []))
  return [...new Set(slices.map(({ picture }) => picture.file))]
}
