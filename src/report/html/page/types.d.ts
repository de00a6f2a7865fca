// The shapes of the data that ../data.rs writes into the page.

interface Histogram {
  first: number;
  width: number;
  bars: number[][];
}

interface Challenge {
  difficulty: number;
  tier: string;
  searchStates: number;
  luckBits: number;
  detours: number;
  traps: number;
}

interface Facts {
  number: number;
  name: string | null;
  place: string;
  grid: string;
  solution: string;
  playback: number[];
  optimalSolutions: number;
  states: number;
  escapeStates: number;
  unsolvableStates: number;
  movesToStrand: number | null;
  depths: Histogram;
  challenge: Challenge | null;
  duplicateOf: number | null;
}

interface Graph {
  marbles: number[];
  next: number[];
  distances: number[];
  layers: number[];
}

interface Shown {
  facts: Facts;
  graph: Graph | null;
}

interface Overview {
  metrics: Record<string, number>;
  lengths: Histogram;
  depths: Histogram;
  unsolvableTenths: number[];
  duplicates: {
    amongFirst: number;
    repeats: number;
    groupCount: number;
    groups: { size: number; members: [number, string | null][] }[];
  };
  rejections: { number: number | null; place: string; cause: string }[];
}

interface Page {
  overview: Overview | null;
  tierFloors: number[];
  maxStates: number;
  boards: Shown[];
}
