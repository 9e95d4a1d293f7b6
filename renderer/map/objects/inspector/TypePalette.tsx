import { SquarePen } from 'lucide-react'
import { useEffect, useRef, type JSX } from 'react'
import { useStore } from 'zustand'
import { foldName } from '#shared/base/names'
import { groundOf } from '#shared/map/gridGeometry'
import type { GameMap } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import type { TypeDefinition } from '#shared/types/model'
import { readyMadeType, type ReadyMade } from '#shared/types/readyMade'
import type { Action } from '../../../actions/action'
import { ActionButton } from '../../../actions/ActionButton'
import { useTabValue } from '../../../documents/editor'
import { openTypes, typesFileFor, typesView } from '../../../documents/projectTypes'
import { defineView } from '../../../documents/Tab'
import { attempt } from '../../../notices/notices'
import { TypePicture } from '../../../spriteDrawing/TypePicture'
import { focusEditor } from '../../../ui/focus'
import { ListRow } from '../../../ui/ListRow'
import { SearchField } from '../../../ui/SearchField'
import { Hint } from '../../../ui/Section'
import { Segmented } from '../../../ui/Segmented'
import { useWorkspace } from '../../../workspace/workspace'
import type { MapProps, MapTab } from '../../view'
import { placeType } from '../tools/actions'
import { chooseReadyMade, chooseType, heldType, offeredReadyMade, paletteTypes } from '../typeChoice'
import { isPlacing } from '../view'
import css from './inspector.module.css'
import { ObjectList } from './ObjectList'

const PAGES = ['types', 'list'] as const

interface PaletteView {
  page: (typeof PAGES)[number]
  typed: string
  /** The search field is to take the focus. */
  isFinding: boolean
}

const paletteView = defineView<GameMap, PaletteView>(() => ({ page: 'list', typed: '', isFinding: false }))

/** Those whose names begin with what is typed come first, since Enter takes the first. */
function foundTypes(tab: MapTab): TypeDefinition[] {
  const wanted = foldName(paletteView(tab).getState().typed.trim())
  const rank = ({ name, tags = [] }: TypeDefinition): number =>
    Math.min(1, foldName([name, ...tags].join(' ')).indexOf(wanted))
  return paletteTypes(tab)
    .filter((type) => rank(type) >= 0)
    .sort((a, b) => rank(a) - rank(b))
}

/** What finds a ready-made type. */
function wordsFor(name: ReadyMade): string {
  return [name, t(`behaviors.ready_${name}`), name === 'boots' ? t('behaviors.move_doubleJump') : ''].join(' ')
}

function stepping(step: 1 | -1): Pick<Action<MapTab>, 'enabled' | 'run'> {
  return {
    enabled: (tab) => !tab.isInGesture && heldType(tab) !== undefined,
    run(tab) {
      const [types, held] = [foundTypes(tab), heldType(tab)]
      const next = types.at((types.findIndex((type) => type === held) + step) % types.length)
      if (next) chooseType(tab, next)
    },
  }
}

export const PALETTE_ACTIONS: Action<MapTab>[] = [
  {
    label: 'entities.findType',
    keys: ['Shift+N'],
    enabled: (tab) => !tab.isInGesture,
    run(tab) {
      placeType.run(tab)
      paletteView(tab).setState({ page: 'types', typed: '', isFinding: true })
    },
  },
  { label: 'entities.previousType', keys: [','], ...stepping(-1) },
  { label: 'entities.nextType', keys: ['.'], ...stepping(1) },
]

const editTypes: Action<MapTab> = {
  label: 'entities.editTypes',
  icon: SquarePen,
  async run(tab) {
    const selected = heldType(tab)?.id
    const types = await openTypes(typesFileFor(tab.content))
    if (selected !== undefined) typesView(types).setState({ selected })
  },
}

/** The list of a layer's objects and, in a project that has types, their palette. */
export function ObjectsPane({ tab }: MapProps): JSX.Element {
  useWorkspace(() => typesFileFor(tab.content))
  const hasTypes = useTabValue(tab, () => paletteTypes(tab).length > 0)
  const isPlacingType = useTabValue(tab, () => isPlacing(tab, 'type'))
  const page = useStore(paletteView(tab), (view) => view.page)
  useEffect(() => {
    if (isPlacingType) paletteView(tab).setState({ page: 'types' })
  }, [tab, isPlacingType])

  if (!hasTypes) return isPlacingType ? <TypePalette tab={tab} /> : <ObjectList tab={tab} />
  return (
    <>
      <div className={css.pages}>
        <Segmented
          label={t('entities.pane')}
          value={page}
          options={PAGES.map((value) => ({ value, label: t(`entities.page_${value}`) }))}
          onChange={(chosen) => paletteView(tab).setState({ page: chosen })}
        />
      </div>
      {page === 'types' ? <TypePalette tab={tab} /> : <ObjectList tab={tab} />}
    </>
  )
}

function TypePalette({ tab }: MapProps): JSX.Element {
  const { typed, isFinding } = useStore(paletteView(tab))
  useTabValue(tab, paletteTypes)
  const held = useTabValue(tab, heldType)
  const found = foundTypes(tab)
  const readyMade = useTabValue(tab, offeredReadyMade).filter((name) =>
    foldName(wordsFor(name)).includes(foldName(typed.trim())),
  )
  const [search, list] = [useRef<HTMLInputElement>(null), useRef<HTMLDivElement>(null)]
  useEffect(() => {
    if (!isFinding) return
    search.current?.focus()
    paletteView(tab).setState({ isFinding: false })
  }, [tab, search, isFinding])
  useEffect(() => {
    if (held) list.current?.querySelector('[aria-current=true]')?.scrollIntoView({ block: 'nearest' })
  }, [list, held])

  function choose(type: TypeDefinition | undefined): void {
    if (type) chooseType(tab, type)
    focusEditor()
  }

  function acceptFirst(): void {
    if (found[0] || !readyMade[0]) choose(found[0])
    else make(readyMade[0])
    if (found[0] ?? readyMade[0]) paletteView(tab).setState({ typed: '' })
  }

  function make(name: ReadyMade): void {
    void attempt(() => chooseReadyMade(tab, name))
    focusEditor()
  }

  function readyMadeRow(name: ReadyMade): JSX.Element {
    const type = readyMadeType(name, groundOf(tab.content).cellSize)
    const kind = type.behavior?.kind
    return (
      <ListRow
        key={name}
        label={t(`behaviors.ready_${name}`)}
        title={name === 'boots' ? t('behaviors.aboutBoots') : kind && t(`behaviors.about_${kind}`)}
        leading={<TypePicture type={type} size={20} />}
        onClick={() => make(name)}
      />
    )
  }

  return (
    <section aria-label={t('entities.palette')} className={css.palette}>
      <div className={css.find}>
        <SearchField
          ref={search}
          label={t('entities.findType')}
          value={typed}
          onChange={(text) => paletteView(tab).setState({ typed: text })}
          onAccept={acceptFirst}
        />
        <ActionButton action={editTypes} tab={tab} />
      </div>
      {found.length + readyMade.length === 0 && <Hint>{t('entities.noMatch')}</Hint>}
      <div ref={list} className={css.types}>
        {found.map((type) => (
          <ListRow
            key={type.id}
            label={type.name}
            selected={type === held}
            leading={<TypePicture type={type} size={20} />}
            onClick={() => choose(type)}
          />
        ))}
        {readyMade.length > 0 && <p>{t('behaviors.readyMade')}</p>}
        {readyMade.map(readyMadeRow)}
      </div>
    </section>
  )
}
