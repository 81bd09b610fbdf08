// What the crate's `browser` module takes and gives.

import type { Battle } from "../battle/log";

/** Files by name, in base64. */
export type Files = Readonly<Record<string, string>>;

/** A command line without `warodds`, and the files that it may name. */
export interface Job {
  words: string[];
  files: Files;
}

/** The battles that one worker played. Only the crate reads it. */
export type Share = Record<string, string>;

export type Download = "svg" | "csv";

export type Task =
  | { kind: "forms" | "rules" | "start" | "answer" | "open" }
  | { kind: "share"; index: number; workers: number }
  | { kind: "download"; section: number; format: Download };

export interface Request extends Partial<Job> {
  task: Task;
  shares?: Share[];
}

export interface Choice {
  value: string;
  label: string;
  group: string;
}

export interface Field {
  id: string;
  /** An argument in position has none. */
  flag: string | null;
  label: string;
  help: string;
  /** The group that its definition puts it in. */
  heading: string | null;
  kind: "text" | "number" | "switch" | "file";
  default: string | null;
  isRequired: boolean;
  isRepeatable: boolean;
  choices: Choice[];
  /** The name of one of the rules' lists, which may hold its choices. */
  list: string | null;
}

export interface Form {
  /** One word, or two for a roll. */
  name: string;
  topic: string;
  about: string;
  example: string;
  fields: Field[];
}

export interface Forms {
  version: string;
  forms: Form[];
  shared: Field[];
  /** Example files, as text. */
  starters: Record<string, string>;
}

export type RuleValue = string | number | boolean | RuleValue[] | RuleTable;

export interface RuleTable {
  [key: string]: RuleValue;
}

export interface Rules {
  strategies: { id: string; label: string }[];
  races: { id: string; label: string; modifiers: number[] }[];
  tree: RuleTable;
  /** What differs from the printed rules, each as `key=value`. */
  changes: string[];
  /** The same as a house-rule file. */
  toml: string;
  lists: Record<string, Choice[]>;
  /** What the printed rules say of a key. */
  remarks: Record<string, string>;
}

export interface Table {
  title: string;
  header: string[];
  /** Whether the chart shows it too. */
  isDrawn: boolean;
  isNumeric: boolean[];
  rows: string[][];
  rowsLeftOut: number;
}

export interface Section {
  finding: string;
  subtitle: string;
  tables: Table[];
  notes: string[];
  caveats: string[];
  smallPrint: string[];
  command: string;
  markdown: string;
  bbcode: string;
  /** The author's own. */
  headline?: string | null;
  hasRows?: boolean;
  /** The race of its first row. */
  race?: string | null;
  /** House rules in TOML. */
  proposal?: string | null;
  /** In SVG. */
  chart?: string;
}

export interface Answer {
  title?: string | null;
  verdict?: string | null;
  sections: Section[];
  warnings: string[];
  battle?: Battle;
}

export interface Started {
  answer?: Answer;
  isLong?: boolean;
  isShared?: boolean;
}
