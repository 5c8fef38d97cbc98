/**
 * The API's shapes, and what each game's folder fills in. No page loads this file.
 *
 * @typedef {"playing" | "won" | "lost" | "over"} Status
 * @typedef {Record<string, number | string | boolean>} Move
 */

/**
 * @template [V=any]
 * @typedef {object} Play
 * @property {string} id
 * @property {string} game
 * @property {string} mode
 * @property {string | null} variant
 * @property {number} turn How many moves were made.
 * @property {number[]} turns How many moves of each seat the server has stored.
 * @property {Status} status
 * @property {number} score
 * @property {boolean} ranked
 * @property {string | null} unranked_reason
 * @property {V} view
 * @property {number} created_ms
 * @property {number} updated_ms When the last move was made.
 * @property {number} elapsed_ms Its time at that moment.
 * @property {string | null} built_in_picture
 * @property {string | null} replaced_by The fork that took its place.
 * @property {number | null} room_score What its room counts, once it has turned to practice.
 * @property {number | null} repeats_left How often this round can be shown again, and stay ranked.
 * @property {boolean} deal_is_live Whether others can still be ranked on the same deal.
 * @property {number | null} winner A duel's winning seat.
 * @property {number[]} seats The seats that the caller holds.
 * @property {number} revision Rises with every change, so the newer of two copies is known.
 * @property {{id: string, url: string} | null} picture
 * @property {string | null} daily The challenge's day.
 * @property {{play: string, username: string | null, score: number} | null} rival
 * @property {string | null} invite
 * @property {string | null} next_play The match that followed this one.
 * @property {boolean} on_wall
 * @property {Play<V>} [confirmed] If the page has laid unsent moves over a play, the server's copy.
 * @property {string | null} room The code of the room that dealt it.
 */

/**
 * How a play's score compares. `GET /plays/{id}/standing` documents the fields.
 *
 * @typedef {object} Standing
 * @property {boolean} recorded
 * @property {boolean} personal_best
 * @property {number} players
 * @property {number | null} rank
 * @property {number | null} practice_rank
 * @property {number | null} best
 * @property {number | null} previous_best
 * @property {number | null} better_than
 * @property {{title: string, score: number | null, met: boolean, is_new: boolean}[]} goals
 */

/**
 * A day's challenges, from `GET /daily`.
 *
 * @typedef {object} Day
 * @property {string} day
 * @property {number} ends_in_ms Zero for a past day.
 * @property {number} streak
 * @property {{game: string, title: string, status: string | null, score: number | null}[]} challenges
 * @property {string} summary
 */

/**
 * `predict.js`: the page's copy of a rule. Returns the fields of the play that the move changes,
 * null for a move that the server would refuse, or `{}` for one whose result only the server knows.
 *
 * @template V
 * @typedef {(play: Play<V>, move: Move) =>
 *   Partial<Pick<Play<V>, "view" | "score" | "status" | "repeats_left">> | null} Predict
 */

/**
 * `board.js` exports `createBoard(root)`, which returns at least this. The game's page and the
 * replay page both draw through it; `root` holds the markup of the game's `board.html`.
 *
 * @template V
 * @typedef {object} Board
 * @property {(play: Play<V>, move?: Move, seat?: number) => void} show With a move, animates and
 *   sounds it, arriving at `play`. Without one, jumps there in silence.
 * @property {(play: Play<V>) => Record<string, string | number>} stats For the score strip.
 * @property {(move: Move) => number} [msUntil] For a board with a clock of its own: how long a
 *   replay waits for this move.
 * @property {(names: string[]) => void} [setNames] Tells a duel's board who has its seats.
 * @property {(speed: number) => void} [setSpeed] Sets the replay's speed, for a board that keeps
 *   animating after a move. A replay of such a board keeps the real pauses between moves.
 */

/**
 * How a hint is shown.
 *
 * @typedef {object} HintMark
 * @property {string} text A whole sentence, for the status line.
 * @property {string} [target] The selector of an element of the board, which gets a frame.
 * @property {string} [way] For a board on a `.tray`: the direction of an arrow, or "turn".
 * @property {number} [cell] Where that arrow is. Without it, the arrow is for the whole board.
 * @property {number[]} [ticked] Cells that are already right, and that the hint's reason rests on.
 */

/**
 * `solver.js`, which gives a game its Hint button. It runs in a worker, so it has no DOM.
 *
 * @template V
 * @typedef {object} Solver
 * @property {(play: Play<V>) => Move | null} hint Returns the best next move.
 * @property {(move: Move, view: V) => HintMark} describeHint
 * @property {(mode: string) => boolean} [findsShortest] Whether following the hints takes the
 *   fewest moves. The result card then offers the best solution, which needs `predict`.
 * @property {Predict<V>} [predict]
 */
