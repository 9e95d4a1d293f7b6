/** What each document invites a newcomer to try. The quoted words are the window's own. */
export const NOTES = {
  'tank.sprite.json': {
    en: 'Press “1 s spike” to freeze the game for a second. The frame that shoots is skipped, yet “Events” shows that its shell notify fired. Then drag the shell’s diamond to another frame.',
    ko: '“1초 렉”을 눌러 게임을 1초 멈춰 보세요. 발사 프레임을 건너뛰어도 shell 노티파이가 발생하는 것을 “이벤트”에서 확인할 수 있습니다. shell의 마름모를 다른 프레임으로 끌어 옮겨 보세요.',
  },
  'hero.sprite.json': {
    en: 'This hero arrived as zips/hero.zip, and was unpacked into art/hero. Turn with the [ and ] keys: two footstep notifies serve all eight directions. Repaint a frame in another program, and it changes here.',
    ko: '이 캐릭터는 zips/hero.zip을 art/hero에 자동으로 푼 것입니다. [ 또는 ] 키로 방향을 돌려 보세요. footstep 노티파이 두 개가 8방향 모두에 적용됩니다. 다른 프로그램에서 프레임을 수정하면 여기에도 바로 반영됩니다.',
  },
  'cave.map.json': {
    en: 'Enter plays (arrows, Space, J). Shift+R shows reach: the crystal ledge has no route until “Jump height”, under “Playtest”, is 66. Erase the top plank from the ground layer, and the saved test turns red.',
    ko: 'Enter로 플레이합니다(방향키, Space, J). Shift+R로 도달 범위를 보세요. 크리스털이 있는 발판은 “플레이 테스트”의 “점프 높이”를 66으로 올려야 닿습니다. ground 레이어에서 맨 위 나무 발판을 지우면 착지 테스트가 빨갛게 바뀝니다.',
  },
}
