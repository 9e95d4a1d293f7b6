import { useState, type JSX } from 'react'
import { t } from '#shared/messages/translate'
import { Dialog } from '../ui/Dialog'
import fields from '../ui/fields.module.css'
import { Hint } from '../ui/Section'
import { Segmented } from '../ui/Segmented'
import { matching, shortcutGroups, type Binding, type ShortcutGroup, type Topic } from './shortcutGroups'
import css from './ShortcutSheet.module.css'

interface Props {
  bindings: Record<Topic, Binding[]>
  firstTopic: Topic
  close: () => void
}

const TOPICS: Topic[] = ['window', 'sprite', 'map', 'tileset', 'world']

const nameOf = (topic: Topic): string => t(topic === 'window' ? 'help.everywhere' : `app.menu_${topic}`)

export function ShortcutSheet({ bindings, firstTopic, close }: Props): JSX.Element {
  const [topic, setTopic] = useState(firstTopic)
  const [typed, setTyped] = useState('')
  const query = typed.trim()
  const foundIn = (each: Topic): ShortcutGroup[] =>
    matching(shortcutGroups(each, bindings[each]), query).map(({ title, rows }) => ({
      title: title === nameOf(each) ? title : `${nameOf(each)} › ${title}`,
      rows,
    }))
  const groups = query === '' ? shortcutGroups(topic, bindings[topic]) : TOPICS.flatMap(foundIn)

  function choose(chosen: Topic): void {
    setTopic(chosen)
    setTyped('')
  }

  return (
    <Dialog title={t('help.shortcuts')} onClose={close} full closable>
      <div className={css.sheet}>
        <div className={css.filters}>
          <Segmented
            label={t('help.topic')}
            value={query === '' ? topic : undefined}
            options={TOPICS.map((value) => ({ value, label: nameOf(value) }))}
            onChange={choose}
          />
          <div className={fields.box}>
            <input
              data-default
              aria-label={t('help.search')}
              placeholder={t('help.search')}
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
          </div>
        </div>
        {/* oxlint-disable-next-line jsx-a11y/no-noninteractive-tabindex -- the keyboard scrolls only what has the focus */}
        <div key={topic} className={css.scroller} tabIndex={0}>
          {groups.length === 0 && <Hint>{t('app.noCommands')}</Hint>}
          <div className={css.columns}>
            {groups.map((group) => (
              <Group key={group.title} {...group} />
            ))}
          </div>
        </div>
      </div>
    </Dialog>
  )
}

function Group({ title, rows }: ShortcutGroup): JSX.Element {
  return (
    <section aria-label={title}>
      <h3>{title}</h3>
      <ul>
        {rows.map(({ does, ways }) => (
          <li key={does}>
            <span>{does}</span>
            {ways.map((way) => (
              <kbd key={way}>{way}</kbd>
            ))}
          </li>
        ))}
      </ul>
    </section>
  )
}
