import { X } from 'lucide-react'
import type { JSX } from 'react'
import { changePlayer, setPlayerSprite } from '#shared/map/edits/player'
import { MOTIONS, type GameMap, type MapPlayer } from '#shared/map/model'
import { t } from '#shared/messages/translate'
import { findName, guessAnimations } from '#shared/playtest/play/character'
import { ActionButton } from '../../../actions/ActionButton'
import { useImagesRevision } from '../../../canvas/images'
import type { TabProps } from '../../../documents/editor'
import { spriteNow, useSpritesRevision } from '../../../documents/referredDocuments'
import { compiledOf } from '../../../spriteDrawing/playback'
import { IconButton } from '../../../ui/Button'
import { CaptionedSwitch } from '../../../ui/captioned'
import { Field, Hint, Section } from '../../../ui/Section'
import { Select } from '../../../ui/Select'
import { bodySettingsOf, useSettledMap } from '../../view'
import { fitBodyToSprite, lacksAngles, PlayerChoice, toggleFacing } from '../playerSprite'
import { BindingsSection } from './BindingsSection'

export function PlayerSection({ tab }: TabProps<GameMap>): JSX.Element {
  const { player } = useSettledMap(tab)
  useSpritesRevision()
  useImagesRevision()
  const sprite = player && spriteNow(player.sprite)
  const clips = sprite ? compiledOf(sprite).animations : []
  const names = clips.map(({ name }) => name)
  const playAsBox = (): void => tab.edit((map) => setPlayerSprite(map, undefined))
  return (
    <>
      <Section title={t('play.character')} tools={player && <ActionButton action={fitBodyToSprite} tab={tab} />}>
        <Field label={t('play.sprite')}>
          <PlayerChoice tab={tab} />
          {player && <IconButton icon={X} label={t('play.useBox')} onClick={playAsBox} />}
        </Field>
        {sprite !== undefined && names.length === 0 && <Hint>{t('play.unreadable')}</Hint>}
        {player && names.length > 0 && <MotionFields tab={tab} player={player} names={names} />}
        {lacksAngles(tab) && (
          <CaptionedSwitch
            label={t('play.facesLeft')}
            checked={toggleFacing.checked(tab)}
            onChange={() => toggleFacing.run(tab)}
          />
        )}
      </Section>
      {names.length > 0 && <BindingsSection tab={tab} bindings={player?.bindings ?? []} names={names} />}
    </>
  )
}

function MotionFields({
  tab,
  player,
  names,
}: TabProps<GameMap> & { player: MapPlayer; names: string[] }): JSX.Element[] {
  const guessed = guessAnimations(names)
  const motions = bodySettingsOf(tab).topDown ? (['idle', 'run'] as const) : MOTIONS
  return motions.map((motion) => {
    const chosen = player.animations?.[motion]
    const guess = guessed[motion]
    return (
      <Field key={motion} label={t(`play.motion_${motion}`)}>
        <Select<string | null | undefined>
          label={t('play.animationOf', { motion: t(`play.motion_${motion}`) })}
          value={chosen && (findName(names, chosen) ?? chosen)}
          placeholder={t('play.missingAnimation', { name: chosen ?? '' })}
          options={[
            {
              value: undefined,
              label: guess === undefined ? t('play.notGuessed') : t('play.guessed', { name: guess }),
            },
            ...(motion === 'idle' ? [] : [{ value: null, label: t('play.none') }]),
            ...names.map((name) => ({ value: name, label: name })),
          ]}
          onChange={(name) =>
            tab.edit((map) => changePlayer(map, { animations: { ...player.animations, [motion]: name } }))
          }
        />
      </Field>
    )
  })
}
