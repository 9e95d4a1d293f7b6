/** In an output whose name an artist's own file may have, such as `hero.gif`. It tells an earlier export from theirs. */
export const SIGNATURE = 'Written by Framefall.'
