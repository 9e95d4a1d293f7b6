// Writes small data files of other engines.

function plistValue(value: unknown): string {
  if (typeof value === 'boolean') return `<${value}/>`
  if (typeof value === 'number') return `<real>${value}</real>`
  if (typeof value === 'string') return `<string>${value}</string>`
  if (Array.isArray(value)) return `<array>${value.map(plistValue).join('')}</array>`
  const entries = Object.entries(value as object).map(([key, each]) => `<key>${key}</key>\n${plistValue(each)}`)
  return `<dict>\n${entries.join('\n')}\n</dict>`
}

export const cocosPlist = (root: object) => `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple Computer//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">${plistValue(root)}</plist>
`

interface UnitySprite {
  name: string
  rect: number[]
  alignment?: number
  pivot?: number[]
}

export function unityMeta(sprites: UnitySprite[], mode = 2) {
  const listed = sprites.map(
    ({ name, rect: [x, y, width, height], alignment = 0, pivot = [0, 0] }) => `
    - serializedVersion: 2
      name: ${name}
      rect:
        x: ${x}
        y: ${y}
        width: ${width}
        height: ${height}
      alignment: ${alignment}
      pivot: {x: ${pivot[0]}, y: ${pivot[1]}}`,
  )
  return `fileFormatVersion: 2
guid: 0123456789abcdef0123456789abcdef
TextureImporter:
  spriteMode: ${mode}
  spriteSheet:
    sprites:${listed.join('') || ' []'}
  userData:
`
}
