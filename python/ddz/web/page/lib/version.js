/** On the static site every file is asked for with this query, so that no cache mixes two versions. Else it is empty. */
export const VERSION = new URL(import.meta.url).search;
