import { writeFileSync } from 'node:fs'
import { describe, expect, it } from 'vitest'
import { temporaryFolder } from '#testing/files'
import { host } from '#testing/host'
import { drawn, INKS, png } from '#testing/images'
import { ImageLoader } from '../../codecs/imageLoader'
import { importSource } from '../../pipeline/import/importSource'
import { refreshSprite } from '../../pipeline/refresh/refreshDocument'
import { parseDocument, serializeDocument } from '../../project/documents'
import type { Sprite } from '../../sprite/model'

const tag = (name: string, from: number, to: number) => ({ name, from, to, direction: 'forward' })
const IDLE_RUN = [tag('idle', 0, 1), tag('run', 2, 3)]
const KEY = { frame: 3, bounds: { x: 0, y: 0, w: 1, h: 1 } }

/** Each frame is `NAME=INKS`, one row of pixels, with `@` for `.aseprite`. */
function sheetOf(frames: string[], meta: object) {
  const parts = frames.map((each) => each.replace('@', '.aseprite').split('='))
  const w = parts[0][1].length
  const entries = parts.map(([filename], index) => ({
    filename,
    frame: { x: index * w, y: 0, w, h: 1 },
    spriteSourceSize: { x: 0, y: 0, w, h: 1 },
    sourceSize: { w, h: 1 },
    duration: 100 + index,
  }))
  const json = {
    frames: entries,
    meta: { app: 'https://www.aseprite.org/', version: '1.3.18', image: 's.png', ...meta },
  }
  return { json, image: drawn(parts.map(([, inks]) => inks).join('')) }
}

async function open({ json, image }: { json: object | string; image: ReturnType<typeof drawn> }) {
  const folder = temporaryFolder({
    's.json': typeof json === 'string' ? json : JSON.stringify(json),
    's.png': png(image),
  })
  const { documents, problems } = await importSource(`${folder}/s.json`, host)
  const outline: string[] = []
  for (const { name, content } of documents) {
    const { animations, slices } = content as Sprite
    for (const animation of animations) {
      const shown = animation.frames.map(({ poses }) => slices.find(({ id }) => id === poses[0].slice)!)
      const pictures = await Promise.all(shown.map(({ picture }) => new ImageLoader(host).picture(picture)))
      outline.push(`${name} ${animation.name} ${animation.mode}: ${pictures.map(inksOf).join(' ')}`)
    }
  }
  return { outline, sprite: documents[0].content as Sprite, warnings: problems.map(({ key }) => key) }
}

function inksOf({ data, width }: ReturnType<typeof drawn>) {
  const inkAt = (x: number) =>
    Object.keys(INKS).find((ink) => String(INKS[ink]) === String(data.slice(4 * x, 4 * x + 4)))
  return Array.from({ length: width }, (_, x) => inkAt(x)).join('')
}

describe('a sheet that Aseprite exported', () => {
  it.each([
    ['no tags', ['torch 0@=r', 'torch 1@=g'], {}, ['s torch loop: r g']],
    ['--tag', ['hero #run 0@=r', 'hero #run 1@=g'], { frameTags: IDLE_RUN }, ['s run loop: r g']],
    [
      '--split-tags, with tags that overlap and one of a single frame',
      ['h #all 0@=r', 'h #all 1@=g', 'h #hit 2@=g'],
      { frameTags: [tag('all', 1, 2), { ...tag('hit 2', 2, 2), repeat: '1' }] },
      ['s all loop: r g', 's hit 2 once: g'],
    ],
    ['--split-tags, unlisted', ['h #a 0@=r', 'h #a 1@=g', 'h #b@=b'], {}, ['s a loop: r g', 's b loop: b']],
    [
      '--split-layers',
      ['h (body) 0@=rr', 'h (body) 1@=gg', 'h (head) 0@=b.', 'h (head) 1@=.w'],
      { frameTags: [tag('idle', 0, 1)], layers: [] },
      ['s idle loop: br gw'],
    ],
    [
      '--split-layers, with a blend mode, --split-tags and --ignore-empty',
      ['h (shade) #run 0@=r.', 'h (a (b)) #run 1@=gg', 'h (shade) #run 1@=b.'],
      { frameTags: IDLE_RUN, layers: [{ name: 'a (b)' }, { name: 'shade', blendMode: 'multiply' }] },
      ['s run loop: r. kg'],
    ],
    [
      'two sprites',
      ['hero 0@=r', 'hero 1@=g', 'slime 0@=b', 'slime 1@=w'],
      { frameTags: [tag('idle', 0, 1), tag('hop', 0, 1)] },
      ['hero idle loop: r g', 'slime hop loop: b w'],
    ],
    [
      'two sprites and --tagname-format',
      ['a 0@=r', 'a 1@=g', 'b 0@=b', 'b 1@=w'],
      { frameTags: [tag('b_hop', 0, 1)] },
      ['a a loop: r g', 'b b_hop loop: b w'],
    ],
    ['a file for each animation', ['die 0@=r', 'die 1@=g', 'hit 0@=b'], {}, ['s die loop: r g', 's hit loop: b']],
    [
      '--ignore-empty',
      ['imp 0@=r', 'imp 2@=g', 'imp 3@=b', 'imp 4@=w', 'imp 5@=k'],
      { frameTags: [tag('blink', 0, 2), tag('hop', 3, 4), tag('sit', 5, 5)] },
      ['s blink loop: r . g', 's hop loop: b w', 's sit loop: k'],
    ],
    [
      '--ignore-empty, in a version that moved the tags',
      ['imp 0@=r', 'imp 2@=g', 'imp 3@=b'],
      { version: '1.2.25-x64', frameTags: [tag('blink', 0, 1), tag('hop', 2, 2)] },
      ['s blink loop: r . g', 's hop loop: b'],
    ],
    [
      '{frame} and --ignore-empty',
      ['0=r', '2=g', '3=b'],
      { frameTags: IDLE_RUN },
      ['s idle loop: r .', 's run loop: g b'],
    ],
    [
      'two sprites, named {title}_{tag}:{tagframe}',
      ['a_run:0=r', 'a_run:1=g', 'b_hop:0=b', 'b_hop:1=w'],
      { frameTags: [tag('a_run', 0, 1), tag('b_hop', 0, 1)] },
      ['s a_run loop: r g', 's b_hop loop: b w'],
    ],
    ['{frame1}', ['h 1@=r', 'h 2@=g'], { frameTags: [tag('idle', 0, 1)] }, ['s idle loop: r g']],
    ['{tag}_{tagframe} and --tag', ['run_0=r', 'run_1=g'], { frameTags: IDLE_RUN }, ['s run loop: r g']],
    [
      '{tag} {tagframe}.{extension}',
      ['idle 0@=r', 'idle 1@=g', 'run 0@=b', 'run 1@=w'],
      { frameTags: IDLE_RUN },
      ['s idle loop: r g', 's run loop: b w'],
    ],
  ])('with %s gives what its files would', async (_, frames, meta, outline) => {
    expect((await open(sheetOf(frames, meta))).outline).toEqual(outline)
  })

  it('says that an empty frame’s duration is lost', async () => {
    expect((await open(sheetOf(['a 0@=r', 'a 2@=g'], {}))).warnings).toEqual(['import.aseSheetEmpty'])
  })

  it('keeps boxes and notifies on their frames when only one tag was exported', async () => {
    const slices = [{ name: 'hit', keys: [{ frame: 1, bounds: { x: 0, y: 0, w: 1, h: 1 } }] }]
    const layers = [{ name: 'L', cels: [0, 3].map((frame) => ({ frame, data: `step ${frame}` })) }]
    const { sprite } = await open(sheetOf(['h #run 0@=r', 'h #run 1@=g'], { frameTags: IDLE_RUN, slices, layers }))
    const [{ frames, notifies }] = sprite.animations
    expect(frames.map(({ poses }) => poses[0].boxes?.length)).toEqual([1, 1])
    expect(notifies).toMatchObject([{ name: 'step 3', frame: frames[1].id }])
  })

  it('takes off the inner padding of a trimmed frame', async () => {
    const { json } = sheetOf(['a@=...'], {})
    Object.assign(json.frames[0], { frame: { x: 0, y: 0, w: 3, h: 3 }, spriteSourceSize: { x: 2, y: 0, w: 1, h: 1 } })
    expect((await open({ json, image: drawn('...', '.r.', '...') })).outline).toEqual(['s a loop: ..r'])
  })

  it('is refused when a Background layer was trimmed, but not a clear layer of that name', async () => {
    function trimmed(frame: string, meta: object) {
      const sheet = sheetOf([frame], meta)
      sheet.json.frames[0].sourceSize.w = 5
      return open(sheet)
    }
    const listed = { layers: [{ name: 'Background' }] }
    await expect(trimmed('a@=rgr', listed)).rejects.toThrow('--trim')
    await expect(trimmed('a (Background)@=rgr', {})).rejects.toThrow('--trim')
    expect((await trimmed('a@=r.r', listed)).outline).toEqual(['s a loop: r.r..'])
    expect((await open(sheetOf(['a@=rgr'], listed))).outline).toEqual(['s a loop: rgr'])
  })

  it('saves stacked layers in a version that keeps them', async () => {
    const { sprite } = await open(sheetOf(['h (a)@=r.', 'h (b)@=.g'], {}))
    const text = serializeDocument(sprite, '/h.sprite.json')
    expect(JSON.parse(text).version).toBe(2)
    expect((parseDocument('sprite', text, '/h.sprite.json') as Sprite).slices).toEqual(sprite.slices)
  })

  it.each([
    ['--frame-range', ['h 0@=r', 'h 1@=g'], { frameTags: IDLE_RUN }],
    ['--ignore-empty', ['h 0@=r', 'h 1@=g', 'h 2@=b'], { frameTags: IDLE_RUN }],
    ['--frame-range', ['h 0@=r', 'h 1@=g'], { frameTags: [tag('idle', 0, 1)], slices: [{ name: 'hit', keys: [KEY] }] }],
    ['--ignore-empty', ['h 0@=r', 'h 1@=g'], { layers: [{ name: 'L', cels: [{ frame: 2, data: 'done' }] }] }],
    ['--frame-range', ['one=r', 'two=g'], { slices: [{ name: 'hit', keys: [KEY] }] }],
    ['--export-tileset', ['h@=r', 'h@=g'], {}],
    ['--filename-format', ['body0=r', 'body1=g', 'head0=b', 'head1=w'], { frameTags: [tag('idle', 0, 1)] }],
    ['--tagname-format', ['a 0@=r', 'b 0@=g'], { frameTags: [tag('idle', 0, 0)] }],
    ['--list-slices', ['a 0@=r', 'b 0@=g'], { slices: [{ name: 'hit', keys: [] }] }],
    [
      '--split-layers',
      ['h (a)@=r', 'h (b)@=g'],
      { layers: [{ name: 'a', cels: [{ frame: 0, zIndex: 1 }] }, { name: 'b' }] },
    ],
  ])('is refused where it cannot tell, naming %s', async (option, frames, meta) => {
    await expect(open(sheetOf(frames, meta))).rejects.toThrow(option)
  })

  it.each([
    ['layers', ['h (a) 0@=r', 'h (a) 1@=g', 'h (b) 0@=b', 'h (b) 1@=w'], []],
    ['sprites', ['a 0@=r', 'a 1@=g', 'b 0@=b', 'b 1@=w'], [tag('idle', 0, 1), tag('hop', 0, 1)]],
    ['tiles', ['h@=r', 'h@=g'], []],
    ['range of frames', ['h 0@=r', 'h 1@=g', 'h 2@=b'], IDLE_RUN],
  ])('leaves alone a document that has its %s as they lie', async (_, frames, frameTags) => {
    const { sprite } = await open(sheetOf(frames, { frameTags, app: 'another packer' }))
    writeFileSync(sprite.sources[0].path, JSON.stringify(sheetOf(frames, { frameTags }).json))
    expect(await refreshSprite({ name: 's', file: null, content: sprite }, host)).toEqual({
      content: sprite,
      problems: [],
    })
  })

  it('is refused when a hash repeats its keys', async () => {
    const { json, image } = sheetOf(['h 0@=r', 'h 0@=g'], {})
    const frames = json.frames.map(({ filename, ...rest }) => `"${filename}": ${JSON.stringify(rest)}`)
    const text = `{"frames": {${frames.join()}}, "meta": ${JSON.stringify(json.meta)}}`
    await expect(open({ json: text, image })).rejects.toThrow('--split-grid')
  })
})
