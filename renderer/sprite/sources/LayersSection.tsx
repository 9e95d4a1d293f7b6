import { Split } from 'lucide-react'
import { basename } from 'pathe'
import { useEffect, useState, type JSX } from 'react'
import { hasExtension } from '#shared/base/extensions'
import { choiceShowing, type ListedLayer } from '#shared/codecs/aseprite/layers'
import type { Imported } from '#shared/convert/format'
import type { LayerChoice } from '#shared/imaging/picture'
import { t } from '#shared/messages/translate'
import type { LinkedSource } from '#shared/sprite/model'
import { chooseLayers, repairLayers } from '#shared/sprite/reconcile/chooseLayers'
import { ownSources } from '#shared/sprite/variant'
import { call, runJob } from '../../bridge/call'
import { usePicture } from '../../canvas/images'
import { useContent } from '../../documents/Tab'
import { showTabs, tabFor } from '../../documents/tabs'
import { attempt } from '../../notices/notices'
import { Button, IconButton } from '../../ui/Button'
import { Section } from '../../ui/Section'
import { Switch } from '../../ui/Switch'
import type { SpriteTab } from '../view'
import css from './sources.module.css'

/** One for each Aseprite file that the sprite is drawn from. */
export function LayersSections({ tab }: { tab: SpriteTab }): JSX.Element[] {
  return ownSources(useContent(tab))
    .filter((source) => source.kind === 'linked')
    .filter(({ path }) => hasExtension(path, ['aseprite', 'ase']))
    .map((source) => <LayersSection key={`${source.id} ${source.path}`} tab={tab} source={source} />)
}

function LayersSection({ tab, source }: { tab: SpriteTab; source: LinkedSource }): JSX.Element | null {
  const choice = source.options?.layers
  const drawn = useLayers(source.path, choice)
  const [isBusy, setBusy] = useState(false)
  const shown = drawn.filter(({ isShown }) => isShown).map(({ path }) => path)
  if (drawn.length < 2 && !choice) return null

  function change(work: () => Promise<void>): void {
    setBusy(true)
    void attempt(work).finally(() => setBusy(false))
  }

  async function show(paths: string[]): Promise<void> {
    const [{ content } = {}] = (await importLayers(source, choiceShowing(paths, drawn, choice))).documents
    const choose = drawn.some(({ isMissing }) => isMissing) ? repairLayers : chooseLayers
    if (content?.kind === 'sprite') tab.edit((sprite) => choose(sprite, source.id, content))
  }

  async function split(paths: string[]): Promise<void> {
    const { documents } = await importLayers(source, { only: paths }, true)
    const rest = shown.filter((path) => !paths.includes(path))
    if (rest.length > 0 && rest.length < shown.length) await show(rest)
    showTabs(documents.map((document) => tabFor(document, { unsaved: true })))
  }

  return (
    <Section title={t('sprite.layersOf', { name: basename(source.path) })}>
      <ul>
        {drawn.toReversed().map(({ path, isShown, isMissing = false }, index) => (
          <li key={index} className={css.source} data-missing={isMissing}>
            <Switch
              label={t('sprite.drawLayer', { name: path })}
              checked={isShown || isMissing}
              disabled={isBusy || ((isShown || isMissing) && shown.every((other) => other === path))}
              onChange={(isOn) => change(() => show(isOn ? [...shown, path] : shown.filter((other) => other !== path)))}
            />
            <span title={path}>{path}</span>
            {isMissing ? (
              <small>{t('sprite.layerMissing')}</small>
            ) : (
              <IconButton
                icon={Split}
                label={t('sprite.splitLayer', { name: path })}
                disabled={isBusy}
                onClick={() => change(() => split([path]))}
              />
            )}
          </li>
        ))}
      </ul>
      <Button icon={Split} disabled={isBusy || shown.length < 2} onClick={() => change(() => split(shown))}>
        {t('sprite.splitLayers')}
      </Button>
    </Section>
  )
}

/** None while the file cannot be read, which the document's own refresh reports. */
function useLayers(file: string, layers: LayerChoice | undefined): ListedLayer[] {
  const [listed, setListed] = useState<ListedLayer[]>([])
  // It is loaded again whenever the file is saved.
  const loaded = usePicture({ file, layers })
  useEffect(() => {
    let isCurrent = true
    async function list(): Promise<void> {
      const found = await call('listLayers', { file, layers }).catch(() => [])
      if (isCurrent) setListed(found)
    }
    if (loaded) void list()
    return () => {
      isCurrent = false
    }
  }, [file, layers, loaded])
  return listed
}

function importLayers({ path, options }: LinkedSource, layers?: LayerChoice, splitsLayers = false): Promise<Imported> {
  const request = { file: path, layers, splitsLayers, colorKey: options?.colorKey ?? undefined }
  return runJob(t('app.opening', { name: basename(path) }), 'importLayers', request)
}
