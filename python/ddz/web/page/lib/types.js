// The service's JSON. Don't edit this: it is written by `python -m ddz._service.schemas`.

/**
 * A seat's moves, best first, and what the others probably hold.
 * @typedef {object} Advice
 * @property {string | null} move
 * @property {boolean} is_sure
 * @property {boolean} is_cut_short
 * @property {string} hand
 * @property {string} unseen
 * @property {AdvisedMove[]} moves
 * @property {HiddenHand[]} others
 * @property {string} rules
 * @property {string[]} ban
 * @property {Record<string, any>} [switches] Arguments for `Rules.replace`. `custom` rules need them.
 */

/**
 * The fields of `ddz.analysis.AdvisedMove`.
 * @typedef {object} AdvisedMove
 * @property {string} move
 * @property {number} chance
 * @property {number} points
 * @property {boolean | null} is_sure Null if the search reached its limit first.
 * @property {boolean | null} is_sure_if_partner_passes
 * @property {Sentence[]} ideas Those that are proved, the main one first. The reason is the idea's name.
 */

/**
 * @typedef {object} AnswerRequest
 * @property {string} exercise An exercise's JSON, as text. It has its schedule in it.
 * @property {string} move
 * @property {string} today The date where the person is, as 2027-01-31.
 */

/**
 * What `shortest` adds to a solution, and then what `best_score` adds.
 * @typedef {object} AskedFor
 * @property {number | null} [plays_to_win]
 * @property {string[]} [line]
 * @property {boolean} [is_shortest]
 * @property {number | null} [doublings]
 */

/**
 * @typedef {object} AttemptAnswer
 * @property {Outcome} outcome
 * @property {Line} line As it was, if the move loses.
 * @property {Message[]} [notes] Only if there are any, as for a key of a row that is not read.
 */

/**
 * @typedef {object} AttemptRequest
 * @property {GivenPosition | Record<string, any>} position
 * @property {string[]} [moves]
 * @property {string} move
 */

/**
 * @typedef {object} CardsAnswer
 * @property {string} cards
 */

/**
 * Cards that a message names.
 * @typedef {object} CardsPart
 * @property {string} cards
 */

/**
 * @typedef {object} DealRequest
 * @property {string} [level]
 * @property {number | null} [seed]
 * @property {Shown[]} [shown]
 * @property {string} [rules]
 * @property {string[]} [ban]
 * @property {Record<string, any>} [switches] Arguments for `Rules.replace`. `custom` rules need them.
 * @property {"once" | "auction" | "rob" | null} [bidding] By default, `once`.
 * @property {boolean | null} [doubling] By default, false.
 * @property {boolean | null} [super_double] By default, false. It needs `doubling`.
 * @property {boolean | null} [shuffle] By default, true.
 */

/**
 * A marked move, to be made again from its seat's view.
 * @typedef {object} Exercise
 * @property {string} id The same for the same view.
 * @property {number} seat
 * @property {string} exercise An exercise's JSON, as text. It has its schedule in it.
 */

/**
 * @typedef {object} ExerciseAnswer
 * @property {Table} table
 * @property {Move} played In the game.
 * @property {string} rules
 * @property {string[]} ban
 * @property {Record<string, any>} [switches] Arguments for `Rules.replace`. `custom` rules need them.
 */

/**
 * @typedef {object} ExerciseRequest
 * @property {string} exercise An exercise's JSON, as text. It has its schedule in it.
 */

/**
 * @typedef {object} ExplainAnswer
 * @property {Move} move
 * @property {Outcome} outcome
 * @property {Sentence} reason
 * @property {MadeMove[]} line
 * @property {MadeMove | null} refutation
 * @property {number | null} refuted_by
 * @property {Move | null} better
 * @property {number | null} winner
 * @property {string[]} plan
 * @property {string[]} regains
 * @property {Sentence[]} remarks
 * @property {Sentence[]} ideas Those that are proved, the main one first. The reason is the idea's name.
 * @property {Message[]} [notes] Only if there are any, as for a key of a row that is not read.
 */

/**
 * @typedef {object} ExplainRequest
 * @property {number | null} [time_limit] The most seconds to search for.
 * @property {GivenPosition | Record<string, any>} position
 * @property {string} move
 */

/**
 * Why a move wins or loses. The fields are those of `ddz.analysis.Explanation`.
 * @typedef {object} Explanation
 * @property {Move} move
 * @property {Outcome} outcome
 * @property {Sentence} reason
 * @property {MadeMove[]} line
 * @property {MadeMove | null} refutation
 * @property {number | null} refuted_by
 * @property {Move | null} better
 * @property {number | null} winner
 * @property {string[]} plan
 * @property {string[]} regains
 * @property {Sentence[]} remarks
 * @property {Sentence[]} ideas Those that are proved, the main one first. The reason is the idea's name.
 */

/**
 * A game against the bots, at the person's turn or at its end.
 * @typedef {object} Game
 * @property {string} record It has every hand.
 * @property {string} level
 * @property {GameTable[]} tables After the person's move, and after each of the bots'.
 * @property {string} rules
 * @property {string[]} ban
 * @property {Record<string, any>} [switches] Arguments for `Rules.replace`. `custom` rules need them.
 */

/**
 * The rules of a whole game. The last four are switches, and may stand among `switches` instead.
 * @typedef {object} GameRules
 * @property {string} [rules]
 * @property {string[]} [ban]
 * @property {Record<string, any>} [switches] Arguments for `Rules.replace`. `custom` rules need them.
 * @property {"once" | "auction" | "rob" | null} [bidding] By default, `once`.
 * @property {boolean | null} [doubling] By default, false.
 * @property {boolean | null} [super_double] By default, false. It needs `doubling`.
 * @property {boolean | null} [shuffle] By default, true.
 */

/**
 * @typedef {object} GameTable
 * @property {number} seat
 * @property {Phase} phase
 * @property {number} turn
 * @property {string} hand
 * @property {number[]} hand_sizes
 * @property {string} unseen
 * @property {string[]} known By seat, the cards that another seat is known to hold now.
 * @property {string | null} kitty
 * @property {number | null} landlord
 * @property {number} bid
 * @property {Shown[]} shown
 * @property {number} bombs
 * @property {boolean} spring
 * @property {number} stake
 * @property {boolean[]} doubled By seat. A super double counts too.
 * @property {boolean[]} super_doubled
 * @property {boolean} has_history If not, the history starts at the play to beat, and the stake is unknown.
 * @property {MadeMove[]} history
 * @property {Move[]} legal For another seat's turn, only the bids and the pass.
 * @property {number[] | null} scores
 * @property {number} redeals
 * @property {string[] | null} hands Only when the game is over.
 */

/**
 * A position with open hands. Seats are numbered from 0, in playing order.
 * @typedef {object} GivenPosition
 * @property {string[]} hands
 * @property {number | null} [landlord] Needed with three hands.
 * @property {number} [turn]
 * @property {string | null} [last] The play to beat.
 * @property {number | null} [last_by] Needed with three hands and a play to beat.
 * @property {string} [rules]
 * @property {string[]} [ban]
 * @property {Record<string, any>} [switches] Arguments for `Rules.replace`. `custom` rules need them.
 */

/**
 * What an app shows when the seat is to move, as `ddz.View.from_table` takes it.
 * @typedef {object} GivenTable
 * @property {string} unseen The card counter: all that the other two hold.
 * @property {number[]} hand_sizes
 * @property {string | null} [last] The play to beat.
 * @property {number | null} [last_by]
 */

/**
 * What another seat probably holds.
 * @typedef {object} HiddenHand
 * @property {number} seat
 * @property {number} size
 * @property {number[]} chances By rank, low to high: that it has any.
 * @property {number[]} counts
 * @property {number} bomb
 */

/**
 * A move for a person, and what speaks for it from their seat.
 * @typedef {object} Hint
 * @property {string} move
 * @property {string} cards
 * @property {Kind | "bid" | "call" | "rob" | "double" | "super double"} kind
 * @property {"bid" | "call" | "rob" | "double" | "super double"} [declines] For a pass before the first lead.
 * @property {Sentence[]} ideas Those that are proved, the main one first. The reason is the idea's name.
 */

/**
 * @typedef {object} HintAnswer
 * @property {Outcome} outcome
 * @property {Move | null} best
 * @property {number | null} doublings
 * @property {number | null} chance That the side to move wins: 1 or 0 if that is proved, and else an estimate.
 * @property {string | null} likely_move The best move if the outcome is proved, and else the one that looks best.
 * @property {Sentence[]} ideas Those that are proved, the main one first. The reason is the idea's name.
 * @property {Message | null} idea_title Of the main idea. It doesn't give the move away.
 * @property {Message[]} [notes] Only if there are any, as for a key of a row that is not read.
 */

/**
 * @typedef {object} HintRequest
 * @property {number | null} [time_limit] The most seconds to search for.
 * @property {GivenPosition | Record<string, any>} position
 * @property {boolean} [best_score]
 * @property {boolean} [ideas] Find the idea behind the move too.
 */

/**
 * @typedef {object} Idea
 * @property {string} name
 * @property {Message} title
 */

/**
 * @typedef {object} IdeasAnswer
 * @property {Idea[]} ideas
 */

/**
 * @typedef {"inaccuracy" | "error" | "blunder"} Judgement
 */

/**
 * @typedef {"single" | "pair" | "triple" | "triple_single" | "triple_pair" | "straight" | "pair_chain" | "plane" | "plane_singles" | "plane_pairs" | "four_singles" | "four_pairs" | "bomb" | "rocket" | "pass"} Kind
 */

/**
 * Cards that another seat holds before the request's `moves`.
 * @typedef {object} Known
 * @property {number} seat
 * @property {string} cards
 */

/**
 * What a host allows.
 * @typedef {object} Limits
 * @property {number} time_limit The most seconds that a request may ask for.
 * @property {number} default_time_limit For a request that asks for none.
 * @property {number} searches Long ones at once.
 * @property {number} memory_mb For each search.
 * @property {number} body_bytes
 * @property {number} file_bytes In place of `body_bytes`, for a route that takes a file or a collection.
 * @property {number} requests Those that are worked on at once.
 */

/**
 * Moves that were made from a position, and the position after them.
 * @typedef {object} Line
 * @property {Position} start
 * @property {MadeMove[]} moves
 * @property {Position} position
 * @property {Move | null} to_beat
 * @property {Move[]} legal
 * @property {number | null} winner
 * @property {("landlord" | "peasants")[]} sides By seat.
 */

/**
 * @typedef {object} LineAnswer
 * @property {Position} start
 * @property {MadeMove[]} moves
 * @property {Position} position
 * @property {Move | null} to_beat
 * @property {Move[]} legal
 * @property {number | null} winner
 * @property {("landlord" | "peasants")[]} sides By seat.
 * @property {string[]} dropped
 * @property {Message[]} notes
 */

/**
 * @typedef {object} LineRequest
 * @property {GivenPosition | Record<string, any>} position
 * @property {string[]} [moves]
 * @property {boolean} [drop_misfits] Stop at the first move that can't be made, and don't refuse it.
 */

/**
 * A move, and who made it.
 * @typedef {object} MadeMove
 * @property {number} seat
 * @property {string} move
 * @property {string} cards
 * @property {Kind | "bid" | "call" | "rob" | "double" | "super double"} kind
 * @property {"bid" | "call" | "rob" | "double" | "super double"} [declines] For a pass before the first lead.
 */

/**
 * A reason for a program, and its message for a person.
 * @typedef {object} Message
 * @property {string} reason
 * @property {string} message
 * @property {Record<string, (string | CardsPart | SeatPart)[]>} [wordings] By language, if `mul` is asked for: the message in parts.
 */

/**
 * @typedef {object} MissedIdea
 * @property {string} idea
 * @property {number} failures
 * @property {number} tries
 */

/**
 * A move, with all that a page needs to draw it, since a page knows no rule.
 * @typedef {object} Move
 * @property {string} move
 * @property {string} cards
 * @property {Kind | "bid" | "call" | "rob" | "double" | "super double"} kind
 * @property {"bid" | "call" | "rob" | "double" | "super double"} [declines] For a pass before the first lead.
 */

/**
 * @typedef {object} OpenAnswer
 * @property {string} record
 * @property {boolean} can_review It has a landlord, and no person is still playing it.
 */

/**
 * @typedef {object} OpenRequest
 * @property {string} [text]
 * @property {string | null} [base64] In place of `text`: bytes in any encoding.
 * @property {string} [rules]
 * @property {string[]} [ban]
 * @property {Record<string, any>} [switches] Arguments for `Rules.replace`. `custom` rules need them.
 */

/**
 * One game of a file, or why it can't be read.
 * @typedef {object} OpenedGame
 * @property {string | null} record
 * @property {boolean} can_review
 * @property {string[] | null} names The players', by seat, if the file has them.
 * @property {Message | null} refusal
 */

/**
 * @typedef {object} OpenedGamesAnswer
 * @property {OpenedGame[]} games
 */

/**
 * @typedef {"win" | "loss" | "unknown"} Outcome
 */

/**
 * @typedef {"bidding" | "playing" | "over" | "doubling"} Phase
 */

/**
 * @typedef {object} PlanAnswer
 * @property {string[]} due The ids of the exercises to do now, in order.
 * @property {number} waiting How many come back later.
 * @property {string | null} next_due When the first of those does.
 * @property {number} done
 * @property {number} unreadable Damaged, or of a later release. They spoil no other.
 * @property {MissedIdea[]} missed The worst first.
 */

/**
 * @typedef {object} PlanRequest
 * @property {string[]} [exercises]
 * @property {TriedPuzzle[]} [puzzles]
 * @property {string} today The date where the person is, as 2027-01-31.
 */

/**
 * Players whom the records don't name have an empty name, and are told apart by their `role`.
 * @typedef {object} Player
 * @property {string} name
 * @property {number} games
 * @property {number} wins
 * @property {number} score
 * @property {number | null} accuracy
 * @property {number} inaccuracies
 * @property {number} errors
 * @property {number} blunders
 * @property {number | null} role
 */

/**
 * @typedef {object} PlayersAnswer
 * @property {Player[]} players
 */

/**
 * @typedef {object} PlayersRequest
 * @property {Summaries[]} games The answers of review/summaries.
 */

/**
 * A position with open hands, as we write it: it names its landlord, and a hand that has gone out is empty.
 * @typedef {object} Position
 * @property {string[]} hands
 * @property {number} landlord
 * @property {number} turn
 * @property {string | null} last The play to beat.
 * @property {number | null} last_by Needed with three hands and a play to beat.
 * @property {string} rules
 * @property {string[]} ban
 * @property {Record<string, any>} [switches] Arguments for `Rules.replace`. `custom` rules need them.
 */

/**
 * How far a long call has come.
 * @typedef {object} Progress
 * @property {number} seconds
 * @property {number} nodes
 * @property {number} moves_done
 * @property {number} moves_total
 * @property {number} [chance] That the side to move wins, once there is an estimate or a proof.
 * @property {string} [likely_move]
 */

/**
 * @typedef {object} PuzzleAnswer
 * @property {Position} position
 * @property {string[]} ideas The names of those behind its first move, the main one first.
 */

/**
 * @typedef {object} PuzzleRequest
 * @property {number | null} [time_limit] The most seconds to search for.
 * @property {number | null} [level] It may be left out with an `idea`.
 * @property {number} [cards] The most in a hand.
 * @property {number | null} [players] By default two, or three for an idea that needs them.
 * @property {string | null} [idea] One that the route `ideas` lists.
 * @property {number} [seed]
 * @property {string} [rules]
 * @property {string[]} [ban]
 * @property {Record<string, any>} [switches] Arguments for `Rules.replace`. `custom` rules need them.
 */

/**
 * @typedef {object} ReadAnswer
 * @property {Position} position
 * @property {Message[]} notes
 */

/**
 * The rules and the other fields stand in where the text is silent. A seat that it has no hand for doesn't.
 * @typedef {object} ReadRequest
 * @property {string} text
 * @property {number | null} [landlord]
 * @property {number | null} [turn]
 * @property {string | null} [last]
 * @property {number | null} [last_by]
 * @property {string} [rules]
 * @property {string[]} [ban]
 * @property {Record<string, any>} [switches] Arguments for `Rules.replace`. `custom` rules need them.
 */

/**
 * @typedef {object} RecordRequest
 * @property {string} record A game's record, as text, since its seed may not fit a double.
 */

/**
 * Bad input, or a limit of the server's.
 * @typedef {object} Refusal
 * @property {string} reason
 * @property {string} message
 * @property {Record<string, (string | CardsPart | SeatPart)[]>} [wordings] By language, if `mul` is asked for: the message in parts.
 * @property {number} [move_number] Which of the request's `moves` is refused, counted from 1.
 * @property {"house" | "standard"} [other_rules] The play that is refused is allowed under this preset.
 */

/**
 * A review, with how the game stands at the first lead.
 * @typedef {object} ReviewAnswer
 * @property {string[]} hands
 * @property {number} landlord
 * @property {"landlord" | "peasants" | "unknown"} favoured
 * @property {ReviewedMove[]} moves
 * @property {number} landlord_chance 1 or 0 if the winner is known, and else an estimate.
 * @property {number[]} unjudged The moves, by index, that a limit kept from being judged.
 * @property {number[]} unscored Those for which it kept the lost doublings from being counted.
 * @property {boolean} is_cut_short
 * @property {ReviewedBid[]} bids The doubles too.
 * @property {(number | null)[]} accuracy By seat, from 0 to 100.
 * @property {number | null} winner
 * @property {number[] | null} scores
 * @property {Summary[]} summaries By seat.
 * @property {string} rules
 * @property {string[]} ban
 * @property {Record<string, any>} [switches] Arguments for `Rules.replace`. `custom` rules need them.
 * @property {Position} position
 * @property {number | null} seat The person's, if the record says.
 * @property {string[] | null} names The players', by seat, if the file has them.
 * @property {boolean} is_over
 * @property {Stake} stake
 * @property {Exercise[]} exercises One for each marked move and bid.
 */

/**
 * @typedef {object} ReviewRequest
 * @property {number | null} [time_limit] The most seconds to search for.
 * @property {string} record A game's record, as text, since its seed may not fit a double.
 * @property {boolean} [outline] Only who is winning, at once: estimated where a short search proves nothing.
 */

/**
 * The fields of `ddz.analysis.ReviewedBid`.
 * @typedef {object} ReviewedBid
 * @property {number} seat
 * @property {Move} move
 * @property {string} declines
 * @property {number | null} points_lost
 * @property {Judgement | null} judgement
 * @property {boolean} is_close
 * @property {number | null} played_points
 * @property {Move | null} preferred
 * @property {number | null} preferred_points
 */

/**
 * The fields of `ddz.analysis.ReviewedMove`, and how the game stands after the move.
 * @typedef {object} ReviewedMove
 * @property {number} seat
 * @property {string} move
 * @property {string} cards
 * @property {Kind} kind
 * @property {Outcome} before
 * @property {Outcome} after
 * @property {boolean | null} mistake Null if the move was not judged.
 * @property {string | null} better
 * @property {number | null} doublings_lost
 * @property {string | null} best
 * @property {boolean | null} foreseeable
 * @property {number | null} chance
 * @property {string | null} advised
 * @property {number | null} advised_chance
 * @property {number} landlord_chance 1 or 0 if the winner is known, and else an estimate.
 * @property {Explanation | null} explanation
 * @property {boolean} is_forced
 * @property {number | null} chance_lost From the mover's seat, against its best move. Null at a limit.
 * @property {Judgement | null} judgement
 * @property {boolean} is_close
 * @property {number | null} played_chance
 * @property {Move | null} preferred
 * @property {number | null} preferred_chance
 * @property {Sentence[]} ideas Those that are proved, the main one first. The reason is the idea's name.
 * @property {"landlord" | "peasants" | "unknown"} favoured
 * @property {Position} position
 */

/**
 * A preset, the kinds that are banned, and the switches that differ from the preset's.
 * @typedef {object} Rules
 * @property {string} rules
 * @property {string[]} ban
 * @property {Record<string, any>} [switches] Arguments for `Rules.replace`. `custom` rules need them.
 */

/**
 * In place of a seat's number or, with `role`, of those words for a player.
 * @typedef {object} SeatPart
 * @property {number} seat
 * @property {string} [role]
 */

/**
 * A game that is played elsewhere, as one seat has followed it from the deal, or from a `table`.
 * @typedef {object} SeatRequest
 * @property {string} hand As dealt; the landlord's may have the kitty in it. With a `table`, as it is then.
 * @property {number} [seat]
 * @property {number | null} [landlord] Without it, the moves start with the bids.
 * @property {string | null} [kitty]
 * @property {number} [first_bidder]
 * @property {GivenTable | null} [table] The moves start there. It needs the `landlord`.
 * @property {Shown[]} [shown]
 * @property {Known[]} [known] A shown hand, as dealt. With a `table`, any cards.
 * @property {string[]} [moves] Any bids, then any doubles, and then the plays.
 * @property {string} [rules]
 * @property {string[]} [ban]
 * @property {Record<string, any>} [switches] Arguments for `Rules.replace`. `custom` rules need them.
 * @property {"once" | "auction" | "rob" | null} [bidding] By default, `once`.
 * @property {boolean | null} [doubling] By default, false.
 * @property {boolean | null} [super_double] By default, false. It needs `doubling`.
 * @property {boolean | null} [shuffle] By default, true.
 */

/**
 * What a player's totals need of one seat of one game.
 * @typedef {object} SeatSummary
 * @property {string | null} name If the record has it.
 * @property {number} role Counted in playing order from the landlord, who is 0.
 * @property {boolean | null} has_won
 * @property {number | null} score
 * @property {number} choices
 * @property {number} chance_lost
 * @property {number} inaccuracies
 * @property {number} errors
 * @property {number} blunders
 */

/**
 * @typedef {object} SeatTable
 * @property {number} seat
 * @property {Phase} phase
 * @property {number} turn
 * @property {string} hand
 * @property {number[]} hand_sizes
 * @property {string} unseen
 * @property {string[]} known By seat, the cards that another seat is known to hold now.
 * @property {string | null} kitty
 * @property {number | null} landlord
 * @property {number} bid
 * @property {Shown[]} shown
 * @property {number} bombs
 * @property {boolean} spring
 * @property {number} stake
 * @property {boolean[]} doubled By seat. A super double counts too.
 * @property {boolean[]} super_doubled
 * @property {boolean} has_history If not, the history starts at the play to beat, and the stake is unknown.
 * @property {MadeMove[]} history
 * @property {Move[]} legal For another seat's turn, only the bids and the pass.
 * @property {number[] | null} scores
 * @property {boolean} needs_kitty The last move makes the seat the landlord. It isn't made until the kitty is given.
 */

/**
 * A statement: its reason and values for a program, and its message for a person.
 * @typedef {object} Sentence
 * @property {string} reason
 * @property {Record<string, any>} values
 * @property {string} message
 * @property {string[]} parts The message again, as words and plays in turn.
 * @property {Record<string, (string | CardsPart | SeatPart)[]>} [wordings] By language, if `mul` is asked for: the message in parts.
 */

/**
 * A seat that plays with an open hand, and what that multiplies the stake by.
 * @typedef {object} Shown
 * @property {number} seat
 * @property {number} multiplier
 */

/**
 * @typedef {object} SolveAnswer
 * @property {Outcome} outcome For the side to move.
 * @property {string | null} move
 * @property {number} nodes
 * @property {number | null} chance That the side to move wins: 1 or 0 if proved, and else an estimate.
 * @property {string | null} likely_move `move` if the outcome is proved, and else the move that looks best.
 * @property {number | null} [plays_to_win]
 * @property {string[]} [line]
 * @property {boolean} [is_shortest]
 * @property {number | null} [doublings]
 * @property {string[]} hands
 * @property {number} landlord
 * @property {number} turn
 * @property {string | null} last The play to beat.
 * @property {number | null} last_by Needed with three hands and a play to beat.
 * @property {string} rules
 * @property {string[]} ban
 * @property {Record<string, any>} [switches] Arguments for `Rules.replace`. `custom` rules need them.
 * @property {SolvedMove[]} [moves] If every move was asked for.
 * @property {Message[]} [notes] Only if there are any, as for a key of a row that is not read.
 */

/**
 * @typedef {object} SolveRequest
 * @property {number | null} [time_limit] The most seconds to search for.
 * @property {string[]} [hands]
 * @property {number | null} [landlord] Needed with three hands.
 * @property {number} [turn]
 * @property {string | null} [last] The play to beat.
 * @property {number | null} [last_by] Needed with three hands and a play to beat.
 * @property {string} [rules]
 * @property {string[]} [ban]
 * @property {Record<string, any>} [switches] Arguments for `Rules.replace`. `custom` rules need them.
 * @property {boolean} [all] Solve every legal move.
 * @property {boolean} [shortest]
 * @property {boolean} [best_score]
 */

/**
 * Who wins a position, and the position as it was read.
 * @typedef {object} Solved
 * @property {Outcome} outcome For the side to move.
 * @property {string | null} move
 * @property {number} nodes
 * @property {number | null} chance That the side to move wins: 1 or 0 if proved, and else an estimate.
 * @property {string | null} likely_move `move` if the outcome is proved, and else the move that looks best.
 * @property {number | null} [plays_to_win]
 * @property {string[]} [line]
 * @property {boolean} [is_shortest]
 * @property {number | null} [doublings]
 * @property {string[]} hands
 * @property {number} landlord
 * @property {number} turn
 * @property {string | null} last The play to beat.
 * @property {number | null} last_by Needed with three hands and a play to beat.
 * @property {string} rules
 * @property {string[]} ban
 * @property {Record<string, any>} [switches] Arguments for `Rules.replace`. `custom` rules need them.
 * @property {SolvedMove[]} [moves] If every move was asked for.
 */

/**
 * A legal move, and its outcome for the side that makes it.
 * @typedef {object} SolvedMove
 * @property {string} move
 * @property {Outcome} outcome
 * @property {number | null} chance That this side wins: 1 or 0 if proved, and else an estimate.
 * @property {number | null} [plays_to_win]
 * @property {string[]} [line]
 * @property {boolean} [is_shortest]
 * @property {number | null} [doublings]
 */

/**
 * What a game is played for, and all that went into it.
 * @typedef {object} Stake
 * @property {number | null} landlord
 * @property {number} bid
 * @property {Shown[]} shown
 * @property {number} bombs
 * @property {boolean} spring
 * @property {number} stake
 * @property {boolean[]} doubled By seat. A super double counts too.
 * @property {boolean[]} super_doubled
 */

/**
 * @typedef {object} Summaries
 * @property {SeatSummary[]} summaries
 */

/**
 * @typedef {object} SummariesRequest
 * @property {number | null} [time_limit] The most seconds to search for.
 * @property {string} record A game's record, as text, since its seed may not fit a double.
 */

/**
 * The fields of `ddz.analysis.Summary`.
 * @typedef {object} Summary
 * @property {number} seat
 * @property {boolean | null} has_won
 * @property {number | null} score
 * @property {boolean | null} could_win With open cards, at the first lead. Null if that is unknown.
 * @property {number} choices
 * @property {number} chance_lost
 * @property {number | null} accuracy
 * @property {number} inaccuracies
 * @property {number} errors
 * @property {number} blunders
 * @property {number[]} costliest Up to three of the moves, by index, the worst first.
 * @property {number[]} marked_bids
 */

/**
 * What one seat may see of a game.
 * @typedef {object} Table
 * @property {number} seat
 * @property {Phase} phase
 * @property {number} turn
 * @property {string} hand
 * @property {number[]} hand_sizes
 * @property {string} unseen
 * @property {string[]} known By seat, the cards that another seat is known to hold now.
 * @property {string | null} kitty
 * @property {number | null} landlord
 * @property {number} bid
 * @property {Shown[]} shown
 * @property {number} bombs
 * @property {boolean} spring
 * @property {number} stake
 * @property {boolean[]} doubled By seat. A super double counts too.
 * @property {boolean[]} super_doubled
 * @property {boolean} has_history If not, the history starts at the play to beat, and the stake is unknown.
 * @property {MadeMove[]} history
 * @property {Move[]} legal For another seat's turn, only the bids and the pass.
 * @property {number[] | null} scores
 */

/**
 * @typedef {object} TextRequest
 * @property {string} text
 */

/**
 * A generated puzzle that has been tried.
 * @typedef {object} TriedPuzzle
 * @property {string[]} ideas
 * @property {boolean} is_right It was solved at the first try, with no hint.
 */

/**
 * @typedef {object} TurnRequest
 * @property {string} record A game's record, as text, since its seed may not fit a double.
 * @property {string | null} [move]
 * @property {string | null} [rules]
 */

/**
 * @typedef {object} VerdictAnswer
 * @property {boolean} is_right
 * @property {Move} move
 * @property {Move} best
 * @property {Judgement | null} judgement
 * @property {number | null} chance
 * @property {number | null} best_chance
 * @property {number | null} points_lost
 * @property {Sentence[]} ideas Those that are proved, the main one first. The reason is the idea's name.
 * @property {string} exercise To be kept in place of the request's, if this was the first answer.
 */

/**
 * @typedef {{
 *   "solve": SolveAnswer,
 *   "hint": HintAnswer,
 *   "line": LineAnswer,
 *   "explain": ExplainAnswer,
 *   "puzzle": PuzzleAnswer,
 *   "puzzle/attempt": AttemptAnswer,
 *   "read/position": ReadAnswer,
 *   "read/cards": CardsAnswer,
 *   "read/game": OpenAnswer,
 *   "read/games": OpenedGamesAnswer,
 *   "game/deal": Game,
 *   "game/turn": Game,
 *   "game/hint": Hint,
 *   "review": ReviewAnswer,
 *   "review/summaries": Summaries,
 *   "review/players": PlayersAnswer,
 *   "exercise": ExerciseAnswer,
 *   "exercise/attempt": VerdictAnswer,
 *   "practice": PlanAnswer,
 *   "ideas": IdeasAnswer,
 *   "view": SeatTable,
 *   "advise": Advice,
 *   "limits": Limits,
 * }} Routes
 */

/**
 * @typedef {{
 *   "solve": SolveRequest,
 *   "hint": HintRequest,
 *   "line": LineRequest,
 *   "explain": ExplainRequest,
 *   "puzzle": PuzzleRequest,
 *   "puzzle/attempt": AttemptRequest,
 *   "read/position": ReadRequest,
 *   "read/cards": TextRequest,
 *   "read/game": OpenRequest,
 *   "read/games": OpenRequest,
 *   "game/deal": DealRequest,
 *   "game/turn": TurnRequest,
 *   "game/hint": RecordRequest,
 *   "review": ReviewRequest,
 *   "review/summaries": SummariesRequest,
 *   "review/players": PlayersRequest,
 *   "exercise": ExerciseRequest,
 *   "exercise/attempt": AnswerRequest,
 *   "practice": PlanRequest,
 *   "view": SeatRequest,
 *   "advise": SeatRequest,
 * }} Requests
 */

export {};
