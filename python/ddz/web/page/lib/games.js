// The games that the browser keeps.

import { keep, stored } from "./store.js";

const MOST_GAMES = 200;

/** @param {number | null} id */
export const savedGame = (id) => stored.games.find((game) => game?.id === id);

/** @param {string} record @param {"play" | "review"} screen @returns {number} its id, which is the time in milliseconds */
export function addGame(record, screen) {
  const same = stored.games.find((game) => game?.record === record && game.screen === screen);
  if (same) return same.id;
  const id = Math.max(Date.now(), (stored.games[0]?.id ?? 0) + 1);
  keep({ games: [{ id, record, screen, score: null }, ...stored.games].slice(0, MOST_GAMES) });
  return id;
}

/**
 * A score counts towards the series once, and not if the game was over when it was opened.
 * @param {number} id @param {string} record @param {number | null} score
 */
export function updateGame(id, record, score) {
  const { games, wins, points } = stored.series;
  const counts = score !== null && savedGame(id)?.score === null && savedGame(id)?.record !== record;
  keep({
    games: stored.games.map((game) => (game?.id === id ? { ...game, record, score } : game)),
    series: counts ? { games: games + 1, wins: wins + Number(score > 0), points: points + score } : stored.series,
  });
}
