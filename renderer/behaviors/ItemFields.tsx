import { TextSearch, X } from 'lucide-react'
import { useState, type JSX } from 'react'
import { t } from '#shared/messages/translate'
import type { UsesTypes } from '#shared/types/model'
import { itemsIn } from '#shared/uses/items'
import { documentStore } from '../documents/Tab'
import { workspaceDocuments } from '../documents/workspaceDocuments'
import { attempt } from '../notices/notices'
import { IconButton } from '../ui/Button'
import { NameField } from '../ui/NameField'
import { Row } from '../ui/Section'
import { findUses } from '../uses/findUses'
import css from './behaviors.module.css'

/** Those that the open documents name, and the rooms and types that they link. */
export function itemsInOpenDocuments(): string[] {
  return documentStore.documents.flatMap(({ content }) => itemsIn(content))
}

interface Props extends UsesTypes {
  label: string
  placeholder: string
  item: string | undefined
  onCommit: (item: string) => void
}

/** An item's name. It offers those of the whole project, so that one item is not spelt two ways. */
export function ItemField({ item = '', typesFile, onCommit, ...rest }: Props): JSX.Element {
  const [known, setKnown] = useState<string[]>([])
  async function readKnown(): Promise<void> {
    setKnown(itemsInOpenDocuments())
    const { closed } = await workspaceDocuments()
    setKnown([...itemsInOpenDocuments(), ...closed.flatMap(({ content }) => itemsIn(content))])
  }
  return (
    <>
      <span className={css.item} onFocus={() => void attempt(readKnown)}>
        <NameField
          {...rest}
          known={known}
          optional={item === ''}
          value={item}
          onCommit={(name) => name && onCommit(name.normalize('NFC'))}
        />
      </span>
      {item && (
        <IconButton
          icon={TextSearch}
          label={t('behaviors.findItem', { item })}
          onClick={() => void findUses({ kind: 'item', name: item, document: typesFile ?? null })}
        />
      )}
    </>
  )
}

interface ListProps extends UsesTypes {
  items: string[]
  onChange: (items: string[]) => void
}

/** The last field is empty, and adds one. */
export function ItemList({ items, typesFile, onChange }: ListProps): JSX.Element {
  return (
    <div className={css.items}>
      {[...items, undefined].map((item, index) => (
        <Row key={`${index} ${items.length}`}>
          <ItemField
            {...{ item, typesFile }}
            label={item === undefined ? t('behaviors.addItem') : t('behaviors.afterItem', { number: index + 1 })}
            placeholder={t('behaviors.addItem')}
            onCommit={(name) => onChange([...new Set(items.toSpliced(index, 1, name))])}
          />
          {item !== undefined && (
            <IconButton
              icon={X}
              label={t('types.remove', { name: item })}
              onClick={() => onChange(items.toSpliced(index, 1))}
            />
          )}
        </Row>
      ))}
    </div>
  )
}
