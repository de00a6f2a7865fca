// The shapes of what the page is given: by data.js from the file, and by engine.js from the engine.

/** A board to play. Its grid is the rows joined by "/", with each further layer after a row "+". */
interface Level {
  /** Its number, as in boards.csv. */
  board: number;
  name: string | null;
  source: string;
  line: number;
  readonly grid: string;
}

/** The numeric columns of boards.csv and the tier. Null is an empty cell. */
interface Measures {
  rows: number;
  cols: number;
  reds: number;
  blues: number;
  moves: number | null;
  optimal_solutions: number;
  states: number;
  edges: number;
  losing_tilts: number;
  escape_states: number;
  unsolvable_states: number;
  max_depth: number;
  max_distance: number | null;
  /** 0 for an unsolvable board, and null for one that never strands. */
  moves_to_strand: number | null;
  search_states: number | null;
  luck_bits: number | null;
  detours: number | null;
  solution_traps: number | null;
  difficulty: number | null;
  tier: string | null;
  moves_without_blue: number | null;
  /** Null where that is not settled, as with targets. */
  blue_matters: boolean | null;
  stoppers: number | null;
}

interface Row extends Level, Measures {
  collection: string;
  /** Why it is unsolvable, as in boards.csv. */
  obstacle: string | null;
  /** By the place in `Overview.own.names`, with gaps for empty cells. */
  own: (OwnCell | undefined)[];
  /** The number of the first board with its fingerprint, if there are several. That may be its own. */
  group: number | null;
}

interface OwnCell {
  text: string;
  /** What it sorts by, if it spells a number. */
  number: number | null;
}

/** A column of boards.csv. */
interface ColumnInfo {
  name: string;
  meaning: string;
  /** Null unless it is numeric. */
  decimals: number | null;
}

interface DepthCounts {
  states: number;
  escape_states: number;
  unsolvable_states: number;
  /** The unsolvable states of solvable boards. */
  stranded_states: number;
}

interface Totals {
  name: string;
  /** Its value in each of `Overview.groupBy`. */
  by: OwnCell[];
  /** The columns of collections.csv that follow the metrics. Null is an empty cell. */
  figures: Record<string, number | null>;
  /** Under their names in summary.csv. */
  metrics: Record<string, number>;
  /** Solution lengths, ascending, each with its number of boards. */
  lengths: [number, number][];
  /** From depth 0. Empty for the collections after the first eight, which only have `statesByDepth`. */
  depths: DepthCounts[];
  statesByDepth: number[];
  /** The states past the last of those. */
  deeperStates: number;
  /** Solvable boards that can strand, by the tenth of their states that is unsolvable. */
  unsolvableTenths: number[];
  /** Unsolvable boards that are walled off, never steered, and drop blue. */
  obstacles: number[];
}

interface Duplicates {
  /** Boards after this many were not compared. */
  amongFirst: number;
  /** Boards that repeat an earlier one. */
  repeats: number;
  groupCount: number;
  /** All of them if every board is in the table, and otherwise as many as there was room for. */
  groups: { size: number; members: Level[] }[];
}

/** One player's go at one level. */
interface Attempt {
  player: string;
  solved: boolean;
  seconds: number | null;
  tilts: number | null;
  resets: number | null;
}

/** The first 100 of some things, and how many there are in all. */
interface Listing<Item> {
  count: number;
  first: Item[];
}

interface Rejection {
  /** Null for a file, and for a row of results. */
  number: number | null;
  name: string | null;
  place: string;
  cause: string;
}

interface PlayedLevel {
  board: number;
  name: string | null;
  collection: string;
  difficulty: number | null;
  players: number;
  solvers: number;
  /** Of the solvers alone. */
  medianSeconds: number | null;
  /** With those who gave up counted. */
  seconds: number | null;
  /** Whether half or more gave up, so that `seconds` is an estimate. */
  isEstimate: boolean;
  surprise: "harder" | "easier" | null;
  attempts: Attempt[];
}

interface Playtests {
  players: number;
  notes: Listing<string>;
  rejections: Listing<Rejection>;
  /** Of the levels' ranks by difficulty and by seconds. */
  correlation: number | null;
  levelCount: number;
  /** The first 1,000, which share 5,000 attempts. */
  levels: PlayedLevel[];
}

interface Overview {
  total: Totals;
  /** The columns that make the collections. If there are none, those are paths. */
  groupBy: string[];
  /** The first 1,000 at most. */
  collections: Totals[];
  collectionCount: number;
  /** The user's own columns that the table shows, and whether the boards have others. */
  own: { names: string[]; hasMore: boolean };
  playtests: Playtests | null;
  /** By number. Every board, or else every `stride`th by number, the `hardest` of all, the collections' outliers and the played levels. */
  rows: Row[];
  stride: number;
  hardest: number;
  duplicates: Duplicates;
  rejections: Listing<Rejection>;
  /** On the files of the boards. */
  notes: Listing<string>;
  /** The highest number of a board, rejected or not. */
  lastBoard: number;
  /** Whether the table of boards lies beside the page. */
  hasTable: boolean;
  /** That of the tables' files. */
  extension: string;
  /** The run's limit on states, if it is above the default. */
  maxStates: number | null;
}

/** What makes `levels` a page for play-testers. */
interface Pack {
  title: string;
  /** It changes when the levels do. */
  id: string;
  /** Each level's first optimal solution, or null if it has none. */
  solutions: (string | null)[];
  fingerprints: string[];
}

/** A kind of tile, or the thin wall, which has only the first three. */
interface TileKind {
  symbol: string;
  label: string;
  rule: string;
  isTarget?: boolean;
  /** Whether a marble can start on it. */
  bearsMarble?: boolean;
}

interface Page {
  columns: ColumnInfo[];
  tiers: { name: string; floor: number }[];
  tiles: TileKind[];
  /** The symbol of each kind of tile on the levels or the rows of the table. */
  tilesInUse: string;
  /** Null on a page that only has `levels`. */
  overview: Overview | null;
  levels: Level[];
  pack: Pack | null;
  hidesSpoilers: boolean;
  /** With it the page opens as the editor of this file. */
  file: LevelFile | null;
}

/** A designer's whole file. */
interface LevelFile {
  name: string;
  source: FileSource;
  levels: FileLevel[];
  /** What is no board. With an `origin`, as much of it as can be read is among the levels. */
  unread: { line: number; cause: string; origin: number | null }[];
}

/** The file's bytes, and how they are read. Only the engine looks into it. */
interface FileSource {
  base64: string;
}

interface Download {
  name: string;
  base64: string;
}

interface FileLevel extends Draft {
  /** Its other columns, each with its value as JSON. */
  own: [string, string][];
  /** Which of the file's levels it is, or is a copy of. A new one has none. */
  origin?: number | null;
  isRedrawn?: boolean;
}

/** What the list shows of a level. An unfinished one has only a fault, and one that is too large no figures. */
interface Outline {
  fault?: string;
  fingerprint?: string;
  isTooLarge?: boolean;
  moves?: number | null;
  difficulty?: number | null;
  tier?: string | null;
  canStrand?: boolean;
}

/** What one tilt does. Cells are numbered row by row from 0. */
interface Tilted {
  outcome: "moved" | "unchanged" | "lost" | "escaped";
  /** How it loses, such as "a blue marble drops". */
  loss: string | null;
  /** The grid afterwards. After a losing tilt it is the one before. */
  grid: string;
  /** Every marble, whether it moves or not. One that drops ends on its hole or pit. */
  rolls: { colour: "R" | "B"; from: number; to: number; drops: boolean }[];
}

/** A laid-out graph. Each depth is a layer, in which neighbours are at least 1 apart in x. */
interface Picture {
  /** False if the graph is too large, and just the optimal solutions and their wrong turns are shown. */
  isWhole: boolean;
  /** Every x is from 0 to this. */
  width: number;
  nodes: { state: number; depth: number; x: number }[];
  /** `from` and `to` are places in `nodes`. */
  edges: { from: number; to: number; tilt: string; onSolution: boolean }[];
}

/** A whole state graph. States are numbered by depth and then path, and the start is 0. */
interface Graph {
  measures: Measures;
  /** The first optimal solution; empty if there is none. */
  solution: string;
  depths: DepthCounts[];
  /** Four a state, for D, L, R and U: the next state, or a negative number where there is no edge. */
  next: Int32Array;
  /** The fewest tilts from each state to an escape, or -1. */
  distances: Int32Array;
  picture: Picture;
  /** Why it is unsolvable, if that has a name. */
  obstacle: string | null;
  /** The grid with a wall wherever no marble ever comes. */
  tidied: string;
}

/** A board that is being edited. Its grid is a rectangle of cells, but may be no legal board. */
interface Draft {
  name: string;
  grid: string;
}

/** A marble or a tile that the editor holds. */
interface Piece {
  cell: number;
  symbol: string;
  isTile: boolean;
}

/** What one edit makes of one column. An edit that is too large has only its place. */
interface Effect {
  cell: number;
  /** For the toggle of a thin wall, whether that is below the cell and not on its right. */
  isBelow: boolean;
  value?: number | null;
  isSolvable?: boolean;
  isTooLarge?: boolean;
}

/** The most useful edits, for each goal that a board has yet to meet. */
interface Advice {
  before: Measures;
  goals: { title: string; count: number; best: { words: string; grid: string; after: Measures }[] }[];
  /** How many edits had too many states to judge. */
  tooLarge: number;
}
