import { FolderOpen } from 'lucide-react'
import { dirname, isAbsolute } from 'pathe'
import type { JSX } from 'react'
import { relative, resolve } from '#shared/base/paths'
import type { Property } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { call } from '../bridge/call'
import type { Tab } from '../documents/Tab'
import { attempt } from '../notices/notices'
import { IconButton } from '../ui/Button'
import { ColorField } from '../ui/ColorField'
import { NumberField } from '../ui/NumberField'
import { JsonField } from '../ui/PayloadEditor'
import { Hint } from '../ui/Section'
import { Switch } from '../ui/Switch'
import { TextArea, TextField, type TextFieldProps } from '../ui/TextField'
import { workspaceFolder } from '../workspace/workspace'
import { ObjectChoice } from './ObjectChoice'
import type { OwnersProps } from './owners'

/** A path that is changed here is no longer the one that was imported. */
const TYPED_HERE = { asWritten: undefined, writtenIn: undefined }

interface Props extends Pick<OwnersProps, 'tab'> {
  property: Exclude<Property, { type: 'class' }>
  /** The owners disagree, or some lack it. */
  isMixed: boolean
  onCommit: (property: Property) => void
}

export function ValueField({ tab, property, isMixed, onCommit }: Props): JSX.Element {
  const common = { label: t('app.value'), placeholder: isMixed ? t('objects.mixed') : undefined }
  switch (property.type) {
    case 'bool':
      return (
        <>
          <Switch
            label={common.label}
            checked={!isMixed && property.value}
            onChange={(value) => onCommit({ ...property, value })}
          />
          {isMixed && <Hint>{common.placeholder}</Hint>}
        </>
      )
    case 'json':
      return <JsonField {...common} value={property.value} onCommit={(value) => onCommit({ ...property, value })} />
    case 'int':
    case 'float':
      return (
        <NumberField
          {...common}
          integer={property.type === 'int'}
          decimals={10}
          value={isMixed ? undefined : property.value}
          onCommit={(value) => onCommit({ ...property, value })}
        />
      )
    default: {
      const text = {
        ...common,
        value: isMixed ? '' : property.value,
        onCommit: (value = '') => onCommit({ ...property, value, ...(property.type === 'file' && TYPED_HERE) }),
      }
      const unset = common.placeholder ?? t('objects.none')
      if (property.type === 'string') return <TextArea {...text} />
      if (property.type === 'color') return <ColorField {...text} value={text.value || undefined} placeholder={unset} />
      if (property.type === 'object')
        return (
          <ObjectChoice
            label={common.label}
            placeholder={unset}
            tab={tab}
            target={isMixed ? { value: '' } : property}
            onCommit={(target) => onCommit({ ...property, ...target })}
          />
        )
      return <FileField {...text} placeholder={unset} tab={tab} />
    }
  }
}

/** Holds an absolute path, and shows it as the tab's document will store it. */
export function FileField({ tab, value, onCommit, ...rest }: TextFieldProps & { tab: Tab }): JSX.Element {
  const folder = tab.document.file === null ? workspaceFolder() : dirname(tab.document.file)
  async function choose(): Promise<void> {
    const [file] = await call('chooseFiles', { only: 'any', several: false, near: value || folder })
    if (file !== undefined) onCommit(file)
  }
  return (
    <>
      <TextField
        {...rest}
        title={value}
        value={value && folder ? relative(folder, value) : value}
        validate={(text) => (text === '' || folder || isAbsolute(text) ? undefined : t('objects.needsFullPath'))}
        onCommit={(text) => onCommit(text && resolve(folder ?? '/', text))}
      />
      <IconButton icon={FolderOpen} label={t('objects.chooseFile')} onClick={() => void attempt(choose)} />
    </>
  )
}
