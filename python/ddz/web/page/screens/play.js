import { stored } from "../lib/store.js";
import { lobby } from "./play-lobby.js";
import { table } from "./play-table.js";

/** @import {Address} from "../lib/address.js" */

/** @param {Address} address */
export function screen(address) {
  const id = address.number("game");
  const game = stored("game", id);
  return game && game.screen !== "review" ? table(game) : lobby(id !== null);
}
