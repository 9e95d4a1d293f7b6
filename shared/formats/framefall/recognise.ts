export const SPRITE_FORMAT = /"format"\s*:\s*"framefall\.sprite"/
export const MAP_FORMAT = /"format"\s*:\s*"framefall\.(map|world)"/
