// Kibitz's engine protocol as types. docs/developers/protocol.md says what each field means.

/** Compiles the engine. A game's net is read when a bot first needs it. */
export function load(options?: Options): Promise<Engine>;

export interface Options {
  /**
   * Gives the bytes of one of the package's files: `kibitz.wasm` or `nets/NAME.safetensors`.
   * By default they are read from beside the package's scripts.
   */
  read?: (path: string) => Promise<ArrayBuffer | Uint8Array>;
  /** Called as each file arrives, for a progress bar. With `read`, it is not. */
  onProgress?: (progress: Progress) => void;
}

export interface Progress {
  path: string;
  /** In bytes. */
  loaded: number;
  /** `null` if the host compresses the file, or does not say. */
  total: number | null;
}

export interface Engine {
  /**
   * Answers a request, or fails with a KibitzError. Requests are answered in order, and a search
   * takes up the thread until it is done.
   */
  ask<Name extends keyof Requests>(
    name: Name,
    fields: Requests[Name]["fields"] & Language,
  ): Promise<Requests[Name]["reply"]>;
  ask(name: "games"): Promise<Catalogue>;
}

export interface Language {
  lang?: "en" | "ru" | "zh";
}

/** `bad_request`: the caller can mend it. `failed`: memory ran out, or a file could not be read. */
export type ErrorCode = "bad_request" | "failed";

/** The engine goes on working after any of these. */
export class KibitzError extends Error {
  private constructor();
  readonly code: ErrorCode;
}

export interface Requests {
  games: { fields: object; reply: Catalogue };
  pack: { fields: { game: string }; reply: { seats: number; cards: string[] } };
  new: {
    fields: ({ game: string; after?: string } | { from: string }) & { seed?: Seed };
    reply: { record: string; repeated?: true };
  };
  play: { fields: { record: string; move: string; seat?: number }; reply: { record: string } };
  import: { fields: { record: string }; reply: { record: string } };
  rewind: { fields: { record: string; ply?: number }; reply: { record: string } };
  moves: { fields: { record: string; seat?: number }; reply: Turn };
  view: { fields: { record: string; seat: number }; reply: { record: string } };
  state: {
    fields: { record: string; seat?: number; ply?: number; recent?: number; open?: boolean; resigned?: number; suit_key?: string };
    reply: State;
  };
  analyse: { fields: { record: string; seat?: number; bot?: string; seed?: Seed; legal?: string[]; counter?: boolean }; reply: Advice };
  solve: { fields: { record: string; ms?: number; memory?: number }; reply: Solution };
  hint: { fields: { record: string; seat?: number; bot?: string; seed?: Seed }; reply: Hint };
  review: { fields: { record: string; seat?: number; seed?: Seed; ms?: number; stand_in?: number[] }; reply: Review };
  rate: {
    fields: {
      record: string;
      players: (string | (Partial<Rating> & { conduct?: "played" | "assisted" | "walked_out" }))[];
    };
    reply: { players: Rating[] };
  };
  puzzle: {
    fields: (PuzzleWish | { from: string }) & { moves?: string[]; player?: Partial<Rating> };
    reply: Puzzle;
  };
  follow: {
    fields: ({ game: string } | { from: string }) & { seat?: number; lines?: string[]; before?: number; legacy?: number };
    reply: Following;
  };
}

/** From 0 to 2^64 - 1; as a number, below 2^53. */
export type Seed = number | bigint | string;

export type Value = "win" | "draw" | "loss";

/** By seat, the chance that the hand holds each card; `null` for the seat that is looking. */
export type Chances = (Record<string, number> | null)[];

export interface Rating {
  points: number;
  deviation: number;
}

export interface Named {
  name: string;
  label: string;
}

export interface Catalogue {
  levels: Named[];
  games: (Named & { seats: number; cards: boolean; stakes: boolean; puzzles: boolean; themes: Named[]; options: HouseRule[] })[];
}

export interface HouseRule extends Named {
  type: "choice" | "flags" | "number" | "list";
  default: string;
  values?: Named[];
  min?: number;
  max?: number;
}

export interface Turn {
  /** Seats count from 1; `null` when the game is over. */
  turn: number | null;
  /** The seats that may act now. Only `durak:order=free` has any besides `turn`. */
  actors: number[];
  moves: string[];
  scores?: number[];
  points?: number[];
}

export interface Move {
  move: string;
  text: string;
  cards?: string[];
  kind?: string;
  label?: string;
  target?: string;
}

export interface State extends Turn {
  /** The seat that the request named as giving the game up. */
  resigned?: number;
  game: string;
  seats: number;
  seat: number | null;
  /** All of `moves`, unless wilds make more than 1,024. */
  choices: Move[];
  ply: number;
  history: (Move & { seat: number })[];
  /** This and the next four only in card games. */
  hand?: string[] | null;
  hands?: (string[] | null)[];
  hand_sizes?: number[];
  known?: string[][];
  discard?: string[];
  /** Each game has fields of its own. */
  [field: string]: unknown;
}

/** The state of a game of Dou Dizhu: cast a `State` to it. Lists of numbers are by seat. */
export interface DoudizhuState extends State {
  landlord: number | null;
  bids: number[];
  stake: number;
  base: number;
  robs: number;
  multiples: number[];
  multiplier: number;
  multipliers: { bombs: number; spring: number; show: number };
  doubling: boolean;
  /** 1, 2 or 4; 0 until the seat has spoken. */
  factors: number[];
  /** The factor at which a hand lies open, or 0. */
  shown: number[];
  cap: number | null;
  at_stake: number[];
  kitty: string[];
  /** The wild rank, once it is drawn. */
  wild: string | null;
  handicap: number;
  aside: number;
  /** The move to beat, with a `*` after each card that a wild stands for. */
  table: string | null;
  kind: string | null;
  owner: number | null;
  played: string[][];
  /** With `suit_key`: runs of cards, such as `3S7H7C`. */
  suits?: { seats: string[]; kitty: string };
}

export interface Advice {
  seat: number;
  /** Out of turn it may be `wait`, which is not to be played. */
  best: string;
  moves: {
    move: string;
    win: number | null;
    error: number | null;
    visits: number | null;
    value: Value | null;
    estimate: boolean;
    points: number | null;
  }[];
  position: string;
  reason: string | null;
  turn: number;
  iterations: number | null;
  seconds: number;
  cards?: Chances;
  /** Why `best` may have a lower win chance than another move. */
  tradeoff: string | null;
  /** If it was asked for. */
  counter?: Counter | null;
}

export interface Solution {
  value: Value | "unknown";
  moves: { move: string; value: Value | "unknown" }[];
  line: string[];
  position: string;
  turn: number;
  nodes: number;
  seconds: number;
}

export interface Hint {
  move: string | null;
  win: number | null;
  reason: string | null;
  value: Value | null;
  points: number | null;
  tradeoff: string | null;
  counter: Counter | null;
}

/** Lists by seat have `null` for the seat itself. */
export interface Counter {
  out: string[];
  known: (string[] | null)[];
  cards: Chances;
  weighed: boolean;
  bombs: ({ bomb: number; rocket: number } | null)[] | null;
  trumps: ({ mean: number; least: number; most: number } | null)[] | null;
  /** By move: the chance that an opponent can beat it, and that he needs no trump or bomb. */
  beaten: Record<string, { chance: number; cheaply: number }>;
  plan: { groups: string[]; spare: string[]; turns: number } | null;
}

export interface Review {
  seat: number;
  moves: Verdict[];
  summary: {
    choices: number;
    best: number;
    inaccuracies: number;
    mistakes: number;
    blunders: number;
    mean_loss: number | null;
    skipped: number;
    hurried: boolean;
    accuracy: number | null;
    kinds: { kind: string; name: string; count: number }[];
    luck: { par: number; deal: number; play: number; rest: number; result: number } | null;
  };
  turning_point: number | null;
  earlier: ({ record: string } & Pick<Review, "moves" | "summary" | "turning_point">)[];
}

export interface Verdict {
  ply: number;
  move: string;
  best: string;
  win: number | null;
  loss: number;
  error: number | null;
  mark: "inaccuracy" | "mistake" | "blunder" | null;
  value: Value | null;
  line: string[] | null;
  reason: string | null;
  fault: string | null;
  points: number | null;
  points_loss: number | null;
  costs: "win" | "points" | null;
  kind: string | null;
  kind_name: string | null;
  why: Remark[] | null;
  shown: Shown | null;
}

export interface Remark {
  kind: string;
  certain: boolean;
  text: string;
  share: number | null;
  better_share: number | null;
}

export interface Shown {
  record: string;
  line: string[];
  seats: number[];
  better: string[];
  better_seats: number[];
  share: number;
  deals: number;
  exact: boolean;
}

export interface PuzzleWish {
  game: string;
  seed?: Seed;
  /** At most one of this and `rating`. */
  difficulty?: "easy" | "medium" | "hard" | 1 | 2 | 3;
  rating?: number;
  theme?: string;
}

export interface Puzzle {
  record: string;
  turn: number;
  rating: number;
  themes: string[];
  solution: string[];
  reason: string;
  /** This and the next two if `moves` was sent. */
  status?: "playing" | "solved" | "failed";
  fault?: string | null;
  line?: string[];
  player?: { solved: Rating; failed: Rating };
}

export interface Following {
  entries: { line: string; text: string }[];
  waiting: number;
  misfit: string | null;
  undo: boolean;
  redo: boolean;
  ask: string | null;
  question: string | null;
  seat: number | null;
  words?: { line: string; text: string; move?: Move }[];
  /** This and the rest once the opening questions are answered. */
  record?: string;
  turn?: number | null;
  position?: string;
  story?: string;
  singly?: boolean;
  advise?: boolean;
  outcome?: string;
}
