import { List, Plus, Shapes } from 'lucide-react'
import { basename } from 'pathe'
import { useEffect, useMemo, useState, type JSX, type ReactNode } from 'react'
import { describeProblem } from '#shared/base/problems'
import { t } from '#shared/messages/translate'
import type { NamedDocument } from '#shared/project/documents'
import { typeProblems, instancesIn } from '#shared/project/instances'
import { addEnumValue, addField, definitionsOf, setAppearance, TYPE_COLORS } from '#shared/types/edits'
import { undefinedNames } from '#shared/types/infer'
import { fieldsHolding } from '#shared/types/lookup'
import type { EnumDefinition, ProjectTypes, TypeDefinition } from '#shared/types/model'
import { typeOf } from '#shared/types/resolve'
import { bind, perform } from '../actions/action'
import { ActionButton } from '../actions/ActionButton'
import { ICON_NAMES, TypeBadge } from '../canvas/TypeBadge'
import type { Editor, TabProps } from '../documents/editor'
import { typesView, type TypesTab } from '../documents/projectTypes'
import { useContent } from '../documents/Tab'
import { workspaceDocuments } from '../documents/workspaceDocuments'
import { workspaceEditsDone } from '../documents/editWorkspace'
import { attempt } from '../notices/notices'
import { Button, IconButton } from '../ui/Button'
import { CaptionedColor } from '../ui/captioned'
import { ListRow } from '../ui/ListRow'
import { Placeholder } from '../ui/Placeholder'
import { Hint, Row, Section } from '../ui/Section'
import { addNamed, defineAll, findTypeUses, newEnum, newType, typeSubject, useSelected } from './actions'
import { DefinitionMenu, DefinitionName } from './DefinitionFields'
import css from './editor.module.css'
import { FieldRow } from './FieldRow'
import { InPlay } from './InPlay'
import { OnMaps } from './OnMaps'
import { EnumOptions, TypeOptions } from './Options'

type Props = TabProps<ProjectTypes>

const MOST_LISTED = 20

function Sidebar({ tab }: Props): JSX.Element {
  const { types, enums } = useContent(tab)
  const selected = useSelected(tab)
  const row = ({ id, name }: TypeDefinition | EnumDefinition, leading: ReactNode): JSX.Element => (
    <ListRow
      key={id}
      label={name}
      leading={leading}
      selected={id === selected?.id}
      onClick={() => typesView(tab).setState({ selected: id })}
    />
  )
  return (
    <div className={css.lists}>
      <Section
        title={t('types.types')}
        count={types.length || undefined}
        tools={<ActionButton action={newType} tab={tab} />}
        flush
      >
        {types.map((type) => row(type, <TypeBadge looks={type} />))}
      </Section>
      <Section
        title={t('types.enums')}
        count={enums.length || undefined}
        tools={<ActionButton action={newEnum} tab={tab} />}
        flush
      >
        {enums.map((each) => row(each, <List />))}
        {enums.length === 0 && <Hint>{t('types.noEnums')}</Hint>}
      </Section>
    </div>
  )
}

function Main({ tab }: Props): JSX.Element {
  const types = useContent(tab)
  const selected = useSelected(tab)
  return (
    <>
      <InUse tab={tab} />
      {selected ? (
        <div key={selected.id} className={css.page}>
          <header>
            {'fields' in selected ? <TypeBadge looks={selected} size={26} /> : <List />}
            <DefinitionName
              tab={tab}
              definition={selected}
              label={t('fields' in selected ? 'types.typeName' : 'types.enumName')}
            />
            <DefinitionMenu tab={tab} definition={selected} />
          </header>
          {'fields' in selected ? <Fields {...{ tab, types }} type={selected} /> : <Values tab={tab} of={selected} />}
        </div>
      ) : (
        <Placeholder>
          <Shapes size={32} />
          <Hint>{t('types.empty')}</Hint>
          <ActionButton action={newType} tab={tab} labelled />
        </Placeholder>
      )}
    </>
  )
}

function InUse({ tab }: Props): ReactNode {
  const types = useContent(tab)
  const documents = useDocuments(tab)
  const uses = useMemo(
    () => documents.flatMap(({ content }) => instancesIn(content, tab.document.file ?? undefined)),
    [tab, documents],
  )
  const names = undefinedNames(types, uses)
  if (names.length === 0) return null
  return (
    <div className={css.inUse}>
      <p title={names.join(', ')}>{t('types.inUse', { names: names.join(', ') })}</p>
      <ActionButton action={defineAll} tab={tab} labelled />
    </div>
  )
}

function Fields({ tab, types, type }: Props & { types: ProjectTypes; type: TypeDefinition }): JSX.Element {
  return (
    <>
      {type.fields.length === 0 ? (
        <Hint>{t('types.noFields')}</Hint>
      ) : (
        <div aria-hidden className={css.headings}>
          <span>{t('types.field')}</span>
          <span>{t('types.kind')}</span>
          <span>{t('types.default')}</span>
        </div>
      )}
      {type.fields.map((field) => (
        <FieldRow key={field.id} {...{ tab, types, type, field }} />
      ))}
      <Button icon={Plus} onClick={() => addNamed(tab, (old, id) => addField(old, type.id, id))}>
        {t('types.addField')}
      </Button>
    </>
  )
}

function Values({ tab, of }: Props & { of: EnumDefinition }): JSX.Element {
  return (
    <>
      {of.values.map((value) => (
        <fieldset key={value.id} aria-label={value.name} className={css.value}>
          <Row>
            <DefinitionName tab={tab} definition={value} label={t('types.valueName')} />
            <DefinitionMenu tab={tab} definition={value} />
          </Row>
        </fieldset>
      ))}
      <Button icon={Plus} onClick={() => addNamed(tab, (old, id) => addEnumValue(old, of.id, id))}>
        {t('types.addValue')}
      </Button>
    </>
  )
}

function Inspector({ tab }: Props): JSX.Element {
  const types = useContent(tab)
  const selected = useSelected(tab)
  const documents = useDocuments(tab)
  return (
    <>
      {selected && 'fields' in selected && <InPlay tab={tab} type={selected} />}
      {selected && 'fields' in selected && <Looks tab={tab} type={selected} />}
      {selected && 'fields' in selected && <OnMaps {...{ tab, types, documents }} type={selected} />}
      {selected && 'fields' in selected && <TypeOptions tab={tab} type={selected} />}
      {selected && 'values' in selected && <EnumOptions tab={tab} of={selected} />}
      {selected && <Users {...{ tab, types, documents }} of={selected} />}
      <Problems {...{ tab, types, documents }} />
    </>
  )
}

function Looks({ tab, type }: Props & { type: TypeDefinition }): JSX.Element {
  const set = (looks: Partial<TypeDefinition>): void => tab.edit((types) => setAppearance(types, type.id, looks))
  return (
    <Section title={t('types.looks')}>
      <CaptionedColor
        opaque
        label={t('types.kind_color')}
        value={type.color}
        presets={TYPE_COLORS}
        onCommit={(color) => color && set({ color })}
      />
      <fieldset aria-label={t('types.icon')} className={css.icons}>
        {ICON_NAMES.map((icon) => (
          <IconButton
            key={icon}
            label={t(`types.icon_${icon}`)}
            aria-pressed={icon === type.icon}
            onClick={() => set({ icon: icon === type.icon ? undefined : icon })}
          >
            <TypeBadge looks={{ color: icon === type.icon ? type.color : '#565d6e', icon }} size={20} />
          </IconButton>
        ))}
      </fieldset>
    </Section>
  )
}

interface WorkspaceProps extends Props {
  types: ProjectTypes
  documents: NamedDocument[]
}

/** The fields that hold a definition, and the documents that have instances of it. */
function Users({ tab, types, documents, of }: WorkspaceProps & { of: TypeDefinition | EnumDefinition }): JSX.Element {
  const holders = fieldsHolding(types, of.id)
  const users = documents.flatMap(({ name, file, content }) => {
    const count = instancesIn(content, tab.document.file ?? undefined).filter(
      ({ instance }) => typeOf(instance, types) === of,
    ).length
    return count > 0 ? { name: file === null ? name : basename(file), file, count } : []
  })
  return (
    <Section title={t('types.usedBy')} flush>
      {holders.length + users.length === 0 && (
        <Hint>{t('fields' in of ? 'types.unusedType' : 'types.unusedEnum')}</Hint>
      )}
      {holders.map(({ type, field }) => (
        <ListRow
          key={field.id}
          label={`${type.name}.${field.name}`}
          leading={<TypeBadge looks={type} />}
          onClick={() => typesView(tab).setState({ selected: type.id })}
        />
      ))}
      {users.map(({ name, file, count }) => (
        <ListRow key={file ?? name} label={name} detail={count} onClick={() => perform(bind(findTypeUses, tab))} />
      ))}
    </Section>
  )
}

/** What `check` would say of these types and their instances. */
function Problems({ tab, types, documents }: WorkspaceProps): ReactNode {
  const own = tab.document
  const problems = [own, ...documents.filter(({ content }) => content.kind !== 'types')].flatMap(
    ({ name, file, content }) =>
      typeProblems(content, file ?? name, (linked) => (linked === own.file ? types : undefined)),
  )
  if (problems.length === 0) return null
  return (
    <Section title={t('types.problems')} count={problems.length}>
      {problems.slice(0, MOST_LISTED).map((problem, index) => (
        <p key={index} className={css.problem} data-severity={problem.severity}>
          {describeProblem({ ...problem, file: basename(problem.file) })}
        </p>
      ))}
    </Section>
  )
}

/** The workspace's, read again whenever the types change, since their instances may have changed with them. */
function useDocuments(tab: TypesTab): NamedDocument[] {
  const types = useContent(tab)
  const [documents, setDocuments] = useState<NamedDocument[]>([])
  useEffect(() => {
    void attempt(async () => {
      await workspaceEditsDone()
      setDocuments((await workspaceDocuments()).all)
    })
  }, [types])
  return documents
}

export const typesEditor: Editor<ProjectTypes> = {
  Main,
  Sidebar,
  Inspector,
  actions: [newType, newEnum, defineAll],
  places: {
    describe: (types, { definition }) =>
      definitionsOf(types).flatMap(({ id, name }) => (id === definition ? name : [])),
    show: (tab, { definition }) => typesView(tab).setState({ selected: definition }),
    selected: typeSubject,
  },
}
