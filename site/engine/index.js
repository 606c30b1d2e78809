// The build writes this file anew.

/**
 * A pack's `bytes` are those of its file, and `files` has the size of each file in it, in their order.
 * @type {{lock: object, packs: Record<string, {bytes: number, files: Record<string, number>}>}}
 */
export const INDEX = { lock: {}, packs: {} };
