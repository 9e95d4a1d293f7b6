import { useEffect } from 'react'
import { stemOf } from '#shared/base/names'
import { t } from '#shared/messages/translate'
import type { Sprite } from '#shared/sprite/model'
import { runJob } from '../../bridge/call'
import { defineView } from '../../documents/Tab'
import { tabOfFile, useTabs } from '../../documents/tabs'
import { attempt, report } from '../../notices/notices'
import { useTabValue, type SpriteTab } from '../view'

/** The attached sprites that are not open, by file. */
export const attachedFiles = defineView<Sprite, { sprites: Map<string, Sprite> }>(() => ({ sprites: new Map() }))

/** Once its file is open, an attachment shows the edits made there. Undefined until it has been read. */
export function attachedSprite(tab: SpriteTab, file: string): Sprite | undefined {
  const open = tabOfFile(file)?.content
  return open?.kind === 'sprite' ? open : attachedFiles(tab).getState().sprites.get(file)
}

/** Reads them afresh whenever the holder comes into view, or a tab closes that may have saved one. */
export function useAttachedFiles(tab: SpriteTab): void {
  const attachments = useTabValue(tab, ({ content }) => content.attachments)
  const tabs = useTabs((state) => state.tabs)
  useEffect(() => {
    for (const file of new Set(attachments?.map((attachment) => attachment.file))) {
      if (!tabOfFile(file)) void attempt(() => read(tab, file), `attach ${file}`)
    }
  }, [tab, attachments, tabs])
}

async function read(tab: SpriteTab, file: string): Promise<void> {
  const { documents, problems } = await runJob(t('app.opening', { name: stemOf(file) }), 'importFile', { file })
  report(problems, `attach ${file}`)
  const content = documents[0]?.content
  if (content?.kind === 'sprite')
    attachedFiles(tab).setState(({ sprites }) => ({ sprites: new Map(sprites).set(file, content) }))
}
