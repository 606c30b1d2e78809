// The games that the browser keeps, the moves entered in them, and the running score.

import { foresee } from "./api.js";
import { update } from "./database.js";
import { check } from "./entered.js";
import { allStored, askToPersist, keep, NO_RESULT, resultKey, stored } from "./store.js";

/** @import {Result, SavedGame, Turn} from "./store.js" */
/** @import {Game, OpenedGame} from "./types.js" */

/** The newest first. */
export const savedGames = () =>
  allStored("game")
    .map(([, game]) => game)
    .sort((one, other) => other.id - one.id);

let lastId = 0;

/** The time in milliseconds, or a little more. */
export function freeId(from = Math.max(Date.now(), lastId + 1)) {
  lastId = from;
  while (stored("game", lastId)) lastId += 1;
  return lastId;
}

/** @param {string} record @param {"play" | "review"} screen @returns {number} its id */
export function addGame(record, screen) {
  const same = savedGames().find((game) => game.record === record && game.screen === screen);
  if (same) return same.id;
  const id = freeId();
  keep("game", id, { id, record, screen, score: null });
  askToPersist();
  return id;
}

/** The games of a file stay together, and apart from the person's own. @param {string} name @param {OpenedGame[]} games */
export function addFile(name, games) {
  const text = JSON.stringify(games);
  const same = allStored("file").find(([, file]) => JSON.stringify(file.games) === text);
  const id = same?.[1].id ?? freeId();
  if (!same) keep("file", id, { id, name, games });
  askToPersist();
  return id;
}

/** @param {Game} game @returns {number} its id */
export function addDealtGame(game) {
  foresee(...callAfter(game.record), game);
  return addGame(game.record, "play");
}

/** @type {Map<number, number>} by a game's id, that of its copy if it has to part from another tab's */
const copyIds = new Map();

/** @param {number} id */
export const copyOf = (id) => stored("game", copyIds.get(id) ?? null);

/** @param {SavedGame | undefined} one @param {SavedGame} other */
const isSameState = (one, other) =>
  one?.record === other.record && JSON.stringify(one.entered) === JSON.stringify(other.entered);

/** If another tab has moved in the game meanwhile, this move goes into a copy. @param {SavedGame} game @param {Turn} entered */
export function enterMove(game, entered) {
  const copyId = copyIds.get(game.id) ?? freeId();
  const key = `game/${game.id}`;
  const moved = { ...game, entered };
  copyIds.set(game.id, copyId);
  update([key], (found) =>
    isSameState(found[key], game) || isSameState(found[key], moved)
      ? { [key]: moved }
      : { [`game/${copyId}`]: { ...moved, id: copyId } },
  );
}

/** @param {string} record @param {Turn} [turn] @returns {["game/turn", object]} */
const callAfter = (record, turn) => ["game/turn", { record, ...turn }];

/** For a draw: how the game stands. Once the bots have answered, their moves are kept. @param {SavedGame} game */
export function checkGame(game) {
  const { record, entered } = game;
  const checked = check(entered ? [entered.move] : [], (moves) =>
    callAfter(record, moves.length ? entered : undefined),
  );
  if (checked.current) advance(game, checked.current);
  return checked;
}

/** For every draw: a move is answered whichever screen is shown. */
export function checkEnteredMoves() {
  for (const game of savedGames()) if (game.entered) checkGame(game);
}

/** A game that was over when it was opened doesn't count. @param {SavedGame} game @param {Game} answer */
function advance(game, answer) {
  const { entered, ...rest } = game;
  const { record, tables } = answer;
  const { scores, seat } = tables[tables.length - 1];
  const score = scores?.[seat] ?? null;
  if (!entered && record === game.record && score === game.score) return;
  foresee(...callAfter(record), answer);
  const [key, result] = [`game/${game.id}`, resultKey(record)];
  const endsHere = score !== null && (entered || tables.length > 1);
  update([key, result], (found) => {
    if (!isSameState(found[key], game)) return {};
    const counted = endsHere && !found[result] && { [result]: { games: 1, wins: Number(score > 0), points: score } };
    return { [key]: { ...rest, record, score }, ...counted };
  });
}

/** @returns {Result} */
export const runningScore = () =>
  allStored("result").reduce(
    (sum, [, { games, wins, points }]) => ({
      games: sum.games + games,
      wins: sum.wins + wins,
      points: sum.points + points,
    }),
    NO_RESULT,
  );

/** The deals stay marked as counted. */
export function resetScore() {
  const zeros = allStored("result").map(([name]) => [`result/${name}`, NO_RESULT]);
  update([], () => Object.fromEntries(zeros));
}
