import { relative } from 'pathe'
import type { JSX } from 'react'
import { groupBy } from '#shared/collections'
import { documentKindOf } from '#shared/documents/document'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { stemOf } from '#shared/names'
import { InputError } from '#shared/problems'
import { call } from '../../../bridge/call'
import type { TabProps } from '../../../documents/editor'
import { attempt } from '../../../notices/notices'
import { Select } from '../../../ui/Select'
import { useWorkspace } from '../../../workspace/workspace'
import { spriteFiles } from '../sprites'

interface Props extends TabProps<GameMap> {
  label: string
  file: string | undefined
  placeholder?: string
  onChange: (file: string) => void
}

export function SpriteChoice({ tab, label, file, placeholder = t('objects.none'), onChange }: Props): JSX.Element {
  const { folder } = useWorkspace()
  const files = [...new Set([...spriteFiles(tab), ...(file === undefined ? [] : [file])])]
  const namesakes = groupBy(files, stemOf)
  const labelOf = (path: string): string =>
    namesakes.get(stemOf(path))?.length === 1 ? stemOf(path) : folder === null ? path : relative(folder, path)

  async function browse(): Promise<void> {
    const [chosen] = await call('chooseFiles', {
      only: 'sources',
      several: false,
      near: folder ?? tab.document.file ?? undefined,
    })
    if (chosen === undefined) return
    if (documentKindOf(chosen) !== 'sprite') throw new InputError(chosen, 'objects.notSprite')
    onChange(chosen)
  }

  return (
    <Select<string | null | undefined>
      label={label}
      value={file}
      placeholder={placeholder}
      options={[
        ...files.map((value) => ({ value, label: labelOf(value) })),
        { value: null, label: t('objects.otherSprite') },
      ]}
      onChange={(chosen) => (chosen ? onChange(chosen) : void attempt(browse))}
    />
  )
}
