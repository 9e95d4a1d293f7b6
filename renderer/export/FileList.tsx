import { partition, sumBy } from 'es-toolkit'
import { ChevronRight, FileCode, FileImage, FileX } from 'lucide-react'
import { basename } from 'pathe'
import type { JSX } from 'react'
import { t } from '#shared/messages/translate'
import type { ExportPreview, PreviewFile } from '#shared/pipeline/export/results'
import { Hint, Section } from '../ui/Section'
import css from './FileList.module.css'
import { describeBytes, describeFill, describeSize, fillPercent, totalArea } from './wording'

/** A large world has thousands of chunks. */
const MAX_ROWS = 200
const BYTES_A_PIXEL = 4

interface Props {
  preview: ExportPreview | undefined
  shown: PreviewFile | undefined
  onChoose: (name: string) => void
}

export function FileList({ preview, shown, onChoose }: Props): JSX.Element {
  const { files = [], removed = [] } = preview ?? {}
  const [runtime, own] = partition(files, ({ isRuntime }) => isRuntime)
  return (
    <div className={css.files}>
      <Section title={t('export.files')} count={files.length} flush grow>
        <ul>
          {own.slice(0, MAX_ROWS).map((file) => (
            <li key={file.name}>
              {file.isImage ? (
                <button
                  type="button"
                  className={css.row}
                  aria-current={file === shown}
                  onClick={() => onChoose(file.name)}
                >
                  <FileRow file={file} />
                </button>
              ) : (
                <div className={css.row}>
                  <FileRow file={file} />
                </div>
              )}
            </li>
          ))}
          {removed.map((name) => (
            <li key={name} className={css.row}>
              <FileX />
              <s className={css.name}>{name}</s>
              <span data-state="removed">{t('export.state_removed')}</span>
            </li>
          ))}
        </ul>
        {own.length > MAX_ROWS && <Hint>{t('export.moreFiles', { more: own.length - MAX_ROWS })}</Hint>}
        {runtime.length > 0 && <RuntimeFiles files={runtime} />}
      </Section>
      {preview && <Totals files={files} />}
    </div>
  )
}

/** One row, which opens. */
function RuntimeFiles({ files }: { files: PreviewFile[] }): JSX.Element {
  const state = (['new', 'unchanged'] as const).find((each) => files.every((file) => file.state === each)) ?? 'changed'
  return (
    <details className={css.runtime}>
      <summary className={css.row}>
        <ChevronRight />
        <span className={css.name}>{t('export.runtime')}</span>
        <span data-state={state}>{t(`export.state_${state}`)}</span>
        <span className={css.details}>
          {t('export.fileCount', { count: files.length })} · {describeBytes(totalBytes(files))}
        </span>
      </summary>
      <ul>
        {files.map((file) => (
          <li key={file.name} className={css.row}>
            <FileRow file={file} />
          </li>
        ))}
      </ul>
    </details>
  )
}

function totalBytes(files: PreviewFile[]): number {
  return sumBy(files, ({ bytes }) => bytes)
}

function FileRow({ file: { name, bytes, page, state, isImage, isRuntime } }: { file: PreviewFile }): JSX.Element {
  return (
    <>
      {isImage ? <FileImage /> : <FileCode />}
      <span className={css.name} title={name}>
        {isRuntime ? basename(name) : name}
      </span>
      <span data-state={state}>{t(`export.state_${state}`)}</span>
      <span className={css.details}>
        {[describeBytes(bytes), ...(page ? [describeSize(page), describeFill(page)] : [])].join(' · ')}
      </span>
      {page && (
        <span className={css.meter}>
          <span style={{ width: `${fillPercent([page])}%` }} />
        </span>
      )}
    </>
  )
}

function Totals({ files }: { files: PreviewFile[] }): JSX.Element {
  const pages = files.flatMap(({ page }) => page ?? [])
  const ofPages = [
    [t('export.pages'), pages.length],
    [t('export.fill'), `${fillPercent(pages)}%`],
    [t('export.textureMemory'), describeBytes(totalArea(pages) * BYTES_A_PIXEL)],
  ]
  const onDisk = [t('export.onDisk'), describeBytes(totalBytes(files))]
  return (
    <dl className={css.totals}>
      {[...(pages.length > 0 ? ofPages : []), onDisk].map(([term, value]) => (
        <div key={term}>
          <dt>{term}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  )
}
