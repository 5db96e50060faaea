// The shapes of replies and snapshots. docs/developers/protocol.md and
// docs/developers/server-messages.md explain each field.

/**
 * @typedef {object} Move
 * @property {string} move as a record has it
 * @property {string} text for people
 * @property {string} [kind] this and the rest only in card games
 * @property {string} [label] the kind, for people
 * @property {string[]} [cards]
 * @property {string} [target] the card that it covers
 */
/** @typedef {Move & {seat: number}} MadeMove */

/**
 * @typedef {object} State
 * @property {string} game
 * @property {number} seats
 * @property {number | null} seat
 * @property {number | null} turn
 * @property {number[]} actors
 * @property {number} ply
 * @property {string[]} moves
 * @property {Move[]} choices
 * @property {MadeMove[]} history
 * @property {number[]} [scores]
 * @property {number[]} [points]
 * @property {number} [resigned] the seat that has given the game up
 */

/**
 * @typedef {object} CardFields
 * @property {string[] | null} hand
 * @property {(string[] | null)[]} [hands]
 * @property {number[]} hand_sizes
 * @property {string[][]} known
 * @property {string[]} discard
 */
/** @typedef {State & CardFields} CardState */

/**
 * @typedef {object} DurakFields
 * @property {string} trump
 * @property {string | null} trump_card
 * @property {number} deck_size
 * @property {string[] | null} deck
 * @property {{attack: string, cover: string | null}[]} table
 * @property {number | null} leader
 * @property {number | null} defender
 * @property {boolean} taking
 * @property {number[]} out
 * @property {number[]} done
 * @property {boolean} shown
 * @property {number[][] | null} teams
 * @property {number[][] | null} places
 * @property {number | null} epaulettes
 */
/** @typedef {CardState & DurakFields} DurakState */

/**
 * @typedef {object} DoudizhuFields
 * @property {number | null} landlord
 * @property {number[]} bids
 * @property {number} stake
 * @property {number} base
 * @property {number} robs
 * @property {number[]} multiples
 * @property {number} multiplier
 * @property {{bombs: number, spring: number, show: number}} multipliers
 * @property {boolean} doubling
 * @property {number[]} factors
 * @property {number[]} shown
 * @property {number | null} cap
 * @property {string | null} wild
 * @property {number} handicap
 * @property {number} aside
 * @property {string[]} kitty
 * @property {string | null} table
 * @property {string | null} kind
 * @property {number | null} owner
 * @property {string[][]} played
 * @property {{seats: string[], kitty: string}} suits a board's state is asked for with a `suit_key`
 */
/** @typedef {CardState & DoudizhuFields} DoudizhuState */

/** @typedef {{name: string, label: string}} Named */
/**
 * @typedef {object} HouseRule
 * @property {string} name
 * @property {string} label
 * @property {"choice" | "flags" | "number" | "list"} type
 * @property {string} default as a spec has it
 * @property {Named[]} [values] of a choice or flags
 * @property {number} [min] of a number, or of each in a list
 * @property {number} [max]
 */
/**
 * @typedef {object} Game
 * @property {string} name
 * @property {string} label
 * @property {number} seats
 * @property {boolean} cards
 * @property {boolean} stakes
 * @property {boolean} puzzles
 * @property {Named[]} themes of its puzzles
 * @property {HouseRule[]} options
 */
/** @typedef {{games: Game[], levels: Named[]}} Catalogue */

/**
 * @typedef {object} Seat
 * @property {string | null} person
 * @property {string | null} nickname
 * @property {string} level
 * @property {string} next_level
 * @property {boolean} skips
 * @property {boolean} connected
 * @property {boolean} away
 * @property {boolean} ready
 * @property {number} total
 * @property {number | null} played
 */
/** @typedef {{before: number, after: number}} RatingChange */
/**
 * @typedef {object} Participant
 * @property {string | null} nickname
 * @property {string} level
 * @property {boolean} left
 * @property {RatingChange | null} rating
 */
/**
 * @typedef {"sit" | "start" | "move" | "undo" | "hint" | "again" | "away" | "back" | "say" | "host"
 *   | "arrange" | "adjust" | "resign" | "skip"} Permission
 */
/**
 * @typedef {object} Room
 * @property {string} id
 * @property {string | null} code
 * @property {string} game
 * @property {"private" | "shared" | "watch"} mode
 * @property {number} pace
 * @property {boolean} skipping
 * @property {number} turn_seconds
 * @property {number} throw_seconds
 * @property {boolean} listed
 * @property {"waiting" | "playing" | "over"} phase
 * @property {number} version
 * @property {number} deal
 * @property {number} games
 * @property {number | null} seat
 * @property {number | null} played
 * @property {number} moved
 * @property {boolean} rated
 * @property {boolean} redealt
 * @property {Participant[] | null} lineup
 * @property {number[] | null} stand_in
 * @property {number | null} host
 * @property {boolean} full
 * @property {{person: string, nickname: string}[]} watchers
 * @property {number | null} seconds_left
 * @property {number | null} countdown
 * @property {boolean} stalled
 * @property {Record<Permission, boolean>} can
 * @property {Seat[]} seats
 */
/**
 * @typedef {object} ListedRoom
 * @property {string} room
 * @property {string} game
 * @property {Room["mode"]} mode
 * @property {Room["phase"]} phase
 * @property {(string | null)[]} nicknames
 * @property {number} deal
 * @property {number} games
 * @property {number[]} totals
 * @property {string[]} levels
 * @property {number | null} seat
 */
/**
 * @typedef {object} ChatLine
 * @property {string} person
 * @property {string} nickname
 * @property {number | null} seat
 * @property {string | null} text
 * @property {string | null} phrase
 */
/** @typedef {{game: string, points: number, deviation: number, games: number}} Rating */
/** @typedef {{room: Room, state: State | null, record: string | null}} Snapshot */

export {};
