// What the page may ask of the engine, and what comes back. `site/engine` is the other side.

/** A game: its rules, and values that replace those of its params and starts. */
export interface GameText {
  rules: string;
  /** An error in one has the origin "the setting of NAME". */
  settings?: Setting[];
}

export interface Setting {
  name: string;
  value: string;
}

/** How hard to search. Naming a method makes the search thorough, as on the command line. */
export interface Search {
  method?: "periodic" | "grundy" | "argument" | "automatic" | "finite";
  thorough?: boolean;
  /** Those left out are the command line's. */
  limits?: Partial<Record<Limit, number>>;
}

export type Limit = "positions" | "moves" | "choices" | "digits" | "megabytes" | "effort";

/** Each format, with the extension of its file. */
export const EXTENSIONS = {
  text: "txt",
  markdown: "md",
  html: "html",
  latex: "tex",
  dot: "dot",
  svg: "svg",
  lean: "lean",
  coq: "v",
  certificate: "json",
  json: "json",
  strategy: "strategy",
  rules: "game",
} as const;

export type Format = keyof typeof EXTENSIONS;

export interface Options {
  allCases?: boolean;
  fullGraph?: boolean;
  bodyOnly?: boolean;
  anySize?: boolean;
}

export interface Requests {
  /** Reads the rules and solves nothing, so it is quick. */
  read: GameText;
  /** Writes the rules of a common game. Errors have the origin "take", "octal" or "start". */
  shorthand: {
    /** Amounts, such as "1..5" or "1,3,4". Give this or `octal`. */
    take?: string;
    octal?: string;
    noRepeat?: boolean;
    misere?: boolean;
    /** Play `take` on several heaps. */
    heaps?: boolean;
    /** Such as "2000", or "3,4,5" for heaps. */
    start?: string;
  };
  /** As `prove --emit FORMAT`. The last solution is kept, so another format is quick. */
  write: GameText & Search & { format: Format; forAll?: string[]; options?: Options };
  /** As `prove table`. Errors have the origin "the range of NAME", "where", "sum", "min" or "max". */
  table: GameText &
    Search & {
      /** Each value is a range, such as "1..20". */
      over: Setting[];
      style?: "text" | "csv" | "jsonl";
      count?: boolean;
      length?: boolean;
      where?: string;
      sum?: string;
      min?: string;
      max?: string;
      worstOpening?: boolean;
    };
  /** As `prove check FILE.strategy`. The format is "text" unless one is given. */
  judge: GameText & Search & { strategy: string; format?: Format; options?: Options };
  /** As `prove check FILE.json`. With rules, it must be for that game. */
  check: Partial<GameText> &
    Pick<Search, "limits"> & { certificate: string; format?: Format; options?: Options };
}

export interface Results {
  read: {
    title: string | null;
    /** The rules in words, as HTML in which the library has escaped every text. */
    words: string;
    /** The value is null where the rules leave it open. */
    params: { name: string; value: string | null }[];
    /** Piles, arrays of piles, or the heaps. A start reads "2000" or "3, 4, 5". */
    piles: { name: string; start: string | null }[];
    hasStart: boolean;
  };
  shorthand: { rules: string };
  write: Written;
  /** With an error, some rows lack an answer, or the table was cut short. */
  table: Written & { isWhole: boolean; problem: Problem | null };
  judge:
    | ({ verdict: "holds"; scope: string; remarks: string[] } & Written)
    | {
        verdict: "fails";
        reason: string;
        report: string;
        /** The sizes of the piles from which `play` begins. It may be a smaller start. */
        start: string[];
        /** The labels of the moves. */
        play: string[];
      }
    | { verdict: "undecided"; report: string; problem: Problem };
  /** Without a format, the text is the rules and the claims that were accepted. */
  check: Written;
}

export interface Written {
  text: string;
  notes: Note[];
}

/** Why less was done than was tried for. */
export interface Note {
  text: string;
  remedy: Remedy | null;
}

/** What to change in the request. A limit stands for raising it. */
export type Remedy =
  | Limit
  | "giveStart"
  | "nameThePile"
  | "searchLonger"
  | "allCases"
  | "fullGraph"
  | "anySize"
  | "tabulate";

export interface Problem {
  /** The last two are the client's: the work was stopped, or the engine broke down or never loaded. */
  kind: "rejected" | "malformed" | "noAnswer" | "stopped" | "crashed";
  message: string;
  /** All of it, with the line that it is about and words for the remedy. For a fixed-width font. */
  text: string;
  help?: string | null;
  remedy?: Remedy | null;
  /** The text that it is about: "rules", "strategy", "certificate", or another field. */
  origin?: string | null;
  /** UTF-16 offsets into that text, if the request holds it. */
  span?: { from: number; to: number } | null;
}

export type Kind = keyof Requests;

/** Such as `{ kind: "read", rules }`. */
export type Request<K extends Kind = Kind> = { kind: K } & Requests[K];

/** Tell them apart by `"error" in answer`. */
export type Answer<K extends Kind = Kind> = Results[K] | { error: Problem };

export interface Progress {
  /** Such as "checking the certificate". */
  stage: string;
  /** The positions done so far, in a stage that counts them. */
  count: number | null;
}
