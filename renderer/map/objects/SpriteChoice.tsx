import type { JSX } from 'react'
import { groupBy } from '#shared/base/collections'
import { stemOf } from '#shared/base/names'
import { relative } from '#shared/base/paths'
import { InputError } from '#shared/base/problems'
import { t } from '#shared/messages/translate'
import { documentKindOf } from '#shared/project/documents'
import { importFrom, tabsImportedFrom } from '../../documents/origins'
import { spriteFiles } from '../../documents/referredDocuments'
import { saveTab } from '../../documents/save'
import type { Tab } from '../../documents/Tab'
import { activateTab, openTab, tabsOfKind, useTabs } from '../../documents/tabs'
import { attempt } from '../../notices/notices'
import { chooseFile } from '../../tilesetPanes/source/choose'
import { Select } from '../../ui/Select'
import { useWorkspace } from '../../workspace/workspace'
import type { MapProps, MapTab } from '../view'

interface Props extends MapProps {
  label: string
  file: string | undefined
  placeholder?: string
  onChange: (file: string) => void
}

export function SpriteChoice({ tab, label, file, placeholder = t('objects.none'), onChange }: Props): JSX.Element {
  const { folder } = useWorkspace()
  const { tabs } = useTabs()
  const untitled = tabsOfKind(tabs, 'sprite').filter(({ document }) => document.file === null)
  const files = [...new Set([...spriteFiles(tab), ...(file === undefined ? [] : [file])])]
  const namesakes = groupBy(files, stemOf)
  const labelOf = (path: string): string =>
    namesakes.get(stemOf(path))?.length === 1 ? stemOf(path) : folder === null ? path : relative(folder, path)

  const browse = async (): Promise<string | undefined> =>
    spriteDocumentFor(tab, await chooseFile('sources', folder ?? tab.document.file ?? undefined))

  async function choose(option: string | Tab | null | undefined): Promise<void> {
    const chosen = typeof option === 'string' ? option : await (option ? savedFileOf(option) : browse())
    if (chosen !== undefined) onChange(chosen)
  }

  return (
    <Select<string | Tab | null | undefined>
      label={label}
      value={file}
      placeholder={placeholder}
      options={[
        ...files.map((value) => ({ value, label: labelOf(value) })),
        ...untitled.map((value) => ({ value, label: t('objects.saveAndUse', { name: value.document.name }) })),
        { value: null, label: t('objects.otherSprite') },
      ]}
      onChange={(option) => void attempt(() => choose(option))}
    />
  )
}

/** A map names its sprites by file, so an untitled one is saved first. Undefined when it was not. */
async function savedFileOf(sprite: Tab): Promise<string | undefined> {
  return (await saveTab(sprite)) ? (sprite.document.file ?? undefined) : undefined
}

/** The file itself if it is a sprite document. Any other art opens behind the map, and is saved as one. */
async function spriteDocumentFor(map: MapTab, file: string): Promise<string | undefined> {
  if (documentKindOf(file) === 'sprite') return file
  const origin = { file }
  const begun = tabsImportedFrom(origin).find(({ content }) => content.kind === 'sprite')
  if (begun) return savedFileOf(begun)
  const document = (await importFrom(origin)).documents.find(({ content }) => content.kind === 'sprite')
  if (!document) throw new InputError(file, 'objects.notSprite')
  const sprite = openTab(document, { origin })
  activateTab(map)
  return savedFileOf(sprite)
}
