// What the page gets for `node:stream`. The text decoder's package extends this in a class that Framefall never uses.
export class Transform {}
