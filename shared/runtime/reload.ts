/** The key by which the web adapters' live reload gives a running object newer data. The ports have no such member. */
export const RELOAD = Symbol('reload')
