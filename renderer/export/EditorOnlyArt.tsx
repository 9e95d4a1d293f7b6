import type { JSX } from 'react'
import { namesOf } from '#shared/base/collections'
import { spawnScore } from '#shared/convert/tiled/collision/meanings'
import { t } from '#shared/messages/translate'
import { exportArtOf } from '#shared/types/edits'
import type { TypeDefinition } from '#shared/types/model'
import { editWorkspace } from '../documents/editWorkspace'
import { typesFileFor, useLinkedTypes } from '../documents/projectTypes'
import type { Tab } from '../documents/Tab'
import { attempt } from '../notices/notices'
import { Button } from '../ui/Button'
import { Hint, Section } from '../ui/Section'

const MOST_NAMED = 4

/** The player's own picture would stay behind at the spawn. */
const isLeftOut = ({ art, name }: TypeDefinition): boolean =>
  art?.kind === 'tile' && art.editorOnly === true && spawnScore(name) === 0

/** An LDtk game draws its entities itself, so their tiles are exported only on request. */
export function EditorOnlyArt({ tab, onExported }: { tab: Tab; onExported: () => void }): JSX.Element | null {
  const { content } = tab
  const typesFile = content.kind === 'map' ? content.typesFile : content.kind === 'world' ? typesFileFor() : undefined
  const leftOut = useLinkedTypes({ typesFile }).types.filter(isLeftOut)
  if (leftOut.length === 0) return null

  async function exportThem(): Promise<void> {
    const ids = leftOut.map(({ id }) => id)
    await editWorkspace((each) => (each.kind === 'types' ? exportArtOf(each, ids) : each), tab)
    onExported()
  }

  const names = namesOf(leftOut).slice(0, MOST_NAMED).join(', ') + (leftOut.length > MOST_NAMED ? '…' : '')
  return (
    <Section title={t('export.editorOnly')}>
      <Hint>{t('export.editorOnlyHint', { names })}</Hint>
      <Button onClick={() => void attempt(exportThem)}>{t('export.exportArt')}</Button>
    </Section>
  )
}
