/** What the game's documents invite a newcomer to try. The quoted words are the window's own. */
export const NOTES = {
  'quest.world.json': {
    en: 'A small game in three rooms. Press “Play the world from its start” and find the crown. Shift+R proves that it can be won, and a double-click opens a room to paint in.',
    ko: '방 세 개짜리 작은 게임입니다. “월드를 처음부터 플레이”를 눌러 왕관을 찾아보세요. Shift+R은 클리어할 수 있는지 증명하고, 방을 더블 클릭하면 편집할 수 있습니다.',
  },
  'meadow.map.json': {
    en: 'To break the game, press S, click the spring in the pit and press Delete. Shift+R then shows where a player gets stuck.',
    ko: 'S를 누르고 구덩이의 스프링을 클릭한 뒤 Delete를 눌러 보세요. Shift+R을 누르면 플레이어가 갇히는 곳이 표시됩니다.',
  },
  'knight.sprite.json': {
    en: 'The sword is another sprite, held on the hand socket. “Animation › Show the graph” shows what plays after what, and “Frame data” plays the three attacks as a combo.',
    ko: '검은 hand 소켓에 붙인 별도의 스프라이트입니다. “애니메이션 › 그래프 표시”에서 재생 순서를, “프레임 데이터”에서 3연속 콤보를 확인하세요.',
  },
}
