// freeTexPacker.mjs FOLDER OUT: packs every PNG below a folder, as a user of that library would.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import packer from 'free-tex-packer-core'

const [folder, out] = process.argv.slice(2)
const images = readdirSync(folder, { recursive: true })
  .filter((path) => path.endsWith('.png'))
  .map((path) => ({ path, contents: readFileSync(join(folder, path)) }))
const files = await packer.packAsync(images, {
  packer: 'MaxRectsPacker',
  allowTrim: true,
  allowRotation: false,
  padding: 1,
})
mkdirSync(out, { recursive: true })
for (const { name, buffer } of files) writeFileSync(join(out, name), buffer)
