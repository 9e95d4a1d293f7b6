import type { Context } from 'konva/lib/Context'
import { useState, type JSX, type ReactNode } from 'react'
import { useStore } from 'zustand'
import { t } from '#shared/messages/translate'
import { ActionButton, ActionButtons } from '../../actions/ActionButton'
import type { WorldPointer } from '../../canvas/drag'
import { usePicture } from '../../canvas/images'
import { useTabValue } from '../../documents/editor'
import { Toolbar, ToolbarDivider } from '../../ui/Toolbar'
import { ShapedKindChoice } from '../CollisionChoice'
import { chooseRuleTiles, tilesOfRule } from '../rules/Choices'
import { layoutInTileset } from '../rules/layoutAction'
import { RuleList } from '../rules/RuleList'
import { currentRule } from '../ruleView'
import { drawAim, drawTerrainMarks, type SheetScene } from '../sheet/drawSheet'
import { sheetCamera, TileSheet, ZoomButtons } from '../sheet/TileSheet'
import { relinkImage } from '../source/choose'
import { MissingFile } from '../source/FileField'
import { currentSet, currentTerrainNumber, selectedKeys, selectTiles, tilesetView, type TilesetProps } from '../view'
import css from './TilesetPane.module.css'
import { COLLISION_TOOLS, marksUnder, PRESSES, selectTool, terrainTool } from './tools'

/** The tileset, to select tiles and paint marks on. `children` go first in its toolbar. */
export function TilesetPane({ tab, tileset, children }: TilesetProps & { children?: ReactNode }): JSX.Element {
  const { tool, shapedKind } = useStore(tilesetView(tab))
  const rule = useTabValue(tab, currentRule)
  const [pointer, setPointer] = useState<WorldPointer | null>(null)
  const { image } = tileset
  const picture = usePicture(image)
  const camera = sheetCamera(tab, 'editor')
  const set = tool === 'terrain' ? currentSet(tab) : undefined
  const terrain = set?.terrains[currentTerrainNumber(tab) - 1]
  const hint = t(tool === 'terrain' && !terrain ? 'tileset.hint_noTerrain' : `tileset.hint_${tool}`)

  function drawOver(context: Context, scene: SheetScene): void {
    if (!set) return
    drawTerrainMarks(context, scene, set)
    const aim = pointer && marksUnder(scene.layout, set.kind, pointer)
    if (aim && terrain) drawAim(context, scene, set.kind, aim, terrain.color)
  }

  return (
    <>
      <Toolbar label={t('tileset.tools')}>
        {children}
        <ActionButton action={selectTool} tab={tab} />
        <ToolbarDivider />
        <ActionButtons actions={COLLISION_TOOLS} tab={tab} />
        <ShapedKindChoice
          label={t('tileset.tool_shaped')}
          value={tool === 'shaped' ? shapedKind : undefined}
          onChange={(kind) => tilesetView(tab).setState({ tool: 'shaped', shapedKind: kind })}
        />
        <ToolbarDivider />
        <ActionButton action={terrainTool} tab={tab} />
        <ToolbarDivider />
        <span className={css.hint} title={hint}>
          {hint}
        </span>
        <ZoomButtons store={camera} tileset={tileset} />
      </Toolbar>
      <div className={css.workArea}>
        {tool === 'rule' && (
          <RuleList tab={tab} tileset={tileset} moreTools={<ActionButton action={layoutInTileset} tab={tab} />} />
        )}
        {image && picture === null ? (
          <MissingFile file={image.file} relink={() => relinkImage(tab, image.file)} />
        ) : (
          <TileSheet
            label={t('tileset.canvas')}
            store={camera}
            tileset={tileset}
            selection={
              tool === 'select' || tool === 'frames' ? selectedKeys(tab) : tool === 'rule' ? tilesOfRule(rule) : []
            }
            emphasis={tool === 'blocked' || tool === 'oneWay' || tool === 'shaped' ? 'collision' : undefined}
            cursor={tool === 'select' ? undefined : 'crosshair'}
            drawOver={drawOver}
            onSelect={(keys) => (tool === 'rule' ? chooseRuleTiles : selectTiles)(tab, keys)}
            onHover={(hovering) => setPointer(set ? hovering : null)}
            onPress={(press) => PRESSES[tool](tab, tileset, press)}
          />
        )}
      </div>
    </>
  )
}
