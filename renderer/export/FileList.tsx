import { FileCode, FileImage, FileX } from 'lucide-react'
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
  return (
    <div className={css.files}>
      <Section title={t('export.files')} count={files.length} flush grow>
        <ul>
          {files.slice(0, MAX_ROWS).map((file) => (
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
        {files.length > MAX_ROWS && <Hint>{t('export.moreFiles', { more: files.length - MAX_ROWS })}</Hint>}
      </Section>
      {preview && <Totals files={files} />}
    </div>
  )
}

function FileRow({ file: { name, bytes, page, state, isImage } }: { file: PreviewFile }): JSX.Element {
  return (
    <>
      {isImage ? <FileImage /> : <FileCode />}
      <span className={css.name} title={name}>
        {name}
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
  const onDisk = [t('export.onDisk'), describeBytes(files.reduce((sum, { bytes }) => sum + bytes, 0))]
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
