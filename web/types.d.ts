// What the site builder writes into the bundles, and what passes between the page and the worker.

interface Download {
  url: string;
  size: number;
  sha256: string;
}

declare const ENGINE: {
  script: string;
  wasm: Download;
  lock: import("pyodide").Lockfile;
  first: Download;
  atStart: Record<string, Download>;
  random: Record<string, Download>;
  library: Download;
  wheels: Record<string, Download[]>;
};

declare const SITE: {
  worker: string;
  examples: Record<string, string>;
  firstExample: string;
  editor: string;
  lessons: Record<string, string>;
  names: Record<string, string[]>;
  largest: { bytes: number; message: string };
};

declare const RELEASE: { name: string; files: Record<string, string>; onDemand: string[] };
declare const UNCUT: { lock: import("pyodide").Lockfile; library: Download; runner: Download };
declare const EXERCISE: { worker: string; seconds: number };
declare const LINK_SETTINGS: string[];

type Options = Record<string, unknown>;

/** The user's input: a description for Python, and any text or file that goes with it. */
interface Source {
  described: {
    kind: string;
    size?: number;
    parts?: { name: string; size: number }[];
    counts?: Record<string, string>;
    labels?: string[];
    cells?: string[][];
  };
  payload?: string | Blob;
  files?: File[];
  /** The line under the text box. */
  about?: string;
}

/** Where a source comes from. */
interface Provenance {
  /** It is other data, not an edit of the same. */
  replaces?: boolean;
  /** The page opens on it, so there is nothing before it to go back to. */
  isStart?: boolean;
  example?: string;
  /** Its report as the site builder drew it. */
  drawing?: Drawing;
}

/** Something that the user did. Python's app/actions.py says what each does. */
type Action = { type: string } & Options;

/** By a field's id, why its text was refused. A field that Python draws also needs that text put back. */
type Mistyped = Record<string, { message: string; text?: string }>;

interface Drawing {
  regions: Record<string, string | undefined>;
  /** The sections that are left for a later answer. */
  later: string[];
  n: number | null;
  query: string;
  preview: string;
  /** The text of an input that was refused, and the line at fault or 0. */
  overview: {
    labels: string[];
    axes: string[];
    is_transposed: boolean;
    ids: string[];
    cells: string;
    found: number[];
  } | null;
  refused: { text: string; is_whole: boolean; line: number; fields: Mistyped } | null;
  /** When to ask for the slower parts. An answer that is only a turn of their work has nothing but this. */
  again: "now" | "soon" | "";
  mistyped?: Mistyped;
}

/** A drawing, with the project that it shows. */
interface Rendering extends Drawing {
  history: unknown;
  way: string;
  inputs: Record<string, number>;
  /** Those that the project or Undo may still need. */
  sources: number[];
}

interface Exercise {
  starter: string;
  truths: number[];
  predictions: number[];
}
