// The server's JSON, as far as the page reads it. /openapi.json has it whole.

/**
 * @typedef {"win" | "loss" | "unknown"} Outcome
 * @typedef {{reason: string, message: string}} Message
 * @typedef {Message & {parts: string[]}} Sentence
 * @typedef {{seconds: number, nodes: number, moves_done: number, moves_total: number}} Progress
 * @typedef {{rules: string, ban: string[], switches?: object | string}} Rules `switches` count only if `rules` is "custom"
 * @typedef {Rules & {bidding: string, doubling: boolean}} GameRules
 * @typedef {{move: string, cards: string, kind: string, declines?: "bid" | "call" | "rob" | "double"}} Move
 * @typedef {Move & {seat: number}} MadeMove
 * @typedef {Rules & {hands: string[], landlord: number, turn: number, last: string | null, last_by: number | null}} Position
 */

/**
 * @typedef {object} Line
 * @property {Position} start
 * @property {MadeMove[]} moves
 * @property {Position} position
 * @property {Move[]} legal
 * @property {number | null} winner
 * @property {string[]} sides
 */

/**
 * @typedef {object} Explanation
 * @property {Move} move
 * @property {Outcome} outcome
 * @property {MadeMove | null} refutation
 * @property {Move | null} better
 * @property {MadeMove[]} line
 * @property {Sentence} reason
 * @property {Sentence[]} remarks
 */

/**
 * @typedef {object} Table
 * @property {number} seat
 * @property {"bidding" | "doubling" | "playing" | "over"} phase
 * @property {number} turn
 * @property {string} hand
 * @property {number[]} hand_sizes
 * @property {string} unseen
 * @property {number | null} landlord
 * @property {string | null} kitty
 * @property {number} bid
 * @property {number} bombs
 * @property {number} stake
 * @property {boolean[]} doubled
 * @property {boolean} spring
 * @property {MadeMove[]} history
 * @property {Move[]} legal
 * @property {number[] | null} scores
 * @property {number} [redeals]
 * @property {string[] | null} [hands]
 */

/**
 * @typedef {{move: string, outcome: Outcome, doublings?: number | null}} SolvedMove
 * @typedef {{outcome: Outcome, best: Move | null, doublings: number | null}} Hint
 * @typedef {{move: string, chance: number, points: number, is_sure: boolean | null, is_sure_if_partner_passes: boolean | null}} AdvisedMove
 * @typedef {{seat: number, chances: number[], bomb: number}} HiddenHand
 * @typedef {Rules & {record: string, level: string, tables: Table[]}} Game
 */

/**
 * @typedef {{position: Position, favoured: "landlord" | "peasants" | "unknown", landlord_chance: number}} Standing
 * @typedef {MadeMove & Standing & Judgement} ReviewedMove
 */

/**
 * @typedef {object} Judgement
 * @property {boolean | null} mistake
 * @property {string | null} better
 * @property {number | null} doublings_lost
 * @property {string | null} best
 * @property {Explanation | null} explanation
 * @property {boolean | null} foreseeable
 * @property {number | null} chance
 * @property {string | null} advised
 * @property {number | null} advised_chance
 */

/**
 * @typedef {{
 *   limits: {time_limit: number, default_time_limit: number},
 *   solve: {moves: SolvedMove[]},
 *   hint: Hint,
 *   line: Line & {dropped: string[], notes: Message[]},
 *   explain: Explanation,
 *   "read/position": {position: Position, notes: Message[]},
 *   "read/cards": {cards: string},
 *   "read/game": {record: string, can_review: boolean},
 *   review: Standing & {seat: number | null, is_over: boolean, moves: ReviewedMove[]},
 *   puzzle: {position: Position},
 *   "puzzle/attempt": {outcome: Outcome, line: Line},
 *   "game/deal": Game,
 *   "game/turn": Game,
 *   "game/hint": Move,
 *   view: Table & {needs_kitty: boolean},
 *   advise: {moves: AdvisedMove[], others: HiddenHand[]},
 * }} Routes
 */

export {};
