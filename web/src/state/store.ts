// Where the visitor is. Every change goes into the address, so Back and reload lose nothing.

import { signal } from "@preact/signals";
import type { Files, Form, Forms, Job } from "../crate/types";
import { CUT_OFF, fromHash, type Page, type Place, takeIsCutOff, toHash } from "./address";
import { encodeText } from "./bytes";
import { type Command, flagValues, parse, toWords, withFlag, withoutFlags } from "./command";

export const RULE_FLAGS = ["--rules", "--set"];
export const LISTS = ["army.txt", "opponent-army.txt"] as const;

/** What each page asks at first. */
const FIRST_LINES: Record<Page, string> = {
  odds: "contest chaos",
  rules: "balance --price-draws 0",
  armies: `brief ${LISTS.join(" ")}`,
  battle: "roll battle chaos empire",
};

/** Edits that come quicker than this are one step of the history. */
const PAUSE_MS = 1000;
/** Safari refuses to change the address more than about three times a second for long. */
const WRITE_EVERY_MS = 350;

export const forms = signal<Forms>({ version: "", forms: [], shared: [], starters: {} });
export const place = signal<Place>({
  page: "odds",
  command: { name: "", positional: [], flags: [] },
  files: {},
  isCompared: false,
  battles: 0,
});
/** A message about the page as a whole. */
export const notice = signal("");

const lastCommands = new Map<Page, Command>();
let lastEdit = -Infinity;
let lastWrite = -Infinity;
let pendingWrite: ReturnType<typeof setTimeout> | undefined;

export function formOf(name: string): Form | undefined {
  return forms.value.forms.find((form) => form.name === name);
}

export function freshSeed(): string {
  return String(Math.floor(Math.random() * 1e9));
}

/** A roll always has a seed, so that its link shows the same dice. */
function seeded(next: Place): Place {
  const needsSeed = next.command.name.startsWith("roll ") && flagValues(next.command, "--seed").length === 0;
  return needsSeed ? { ...next, command: withFlag(next.command, "--seed", [freshSeed()]) } : next;
}

function show(next: Place): void {
  place.value = seeded(next);
  lastCommands.set(next.page, place.value.command);
}

/** A file that no page uses any longer would only lengthen every link. */
function withoutStrayFiles(next: Place): Place {
  const elsewhere = [...lastCommands].filter(([page]) => page !== next.page).map(([, command]) => command);
  const used = [
    ...LISTS,
    ...[next.command, ...elsewhere].flatMap((each) => Object.keys(jobOf(each, next.files).files)),
  ];
  const kept = Object.entries(next.files).filter(([name]) => used.includes(name));
  return kept.length === Object.keys(next.files).length ? next : { ...next, files: Object.fromEntries(kept) };
}

function writeAddress(): void {
  clearTimeout(pendingWrite);
  pendingWrite = undefined;
  lastWrite = performance.now();
  history.replaceState(null, "", toHash(place.value));
}

/** Moves on by one step of the history. */
export function go(change: Partial<Place>): void {
  if (pendingWrite) writeAddress();
  notice.value = "";
  show(withoutStrayFiles({ ...place.value, ...change }));
  history.pushState(null, "", toHash(place.value));
  lastEdit = -Infinity;
}

export function edit(change: Partial<Place>): void {
  const now = performance.now();
  if (now - lastEdit > PAUSE_MS) {
    go(change);
  } else {
    show({ ...place.value, ...change });
    if (now - lastWrite > WRITE_EVERY_MS) writeAddress();
    else pendingWrite ??= setTimeout(writeAddress, WRITE_EVERY_MS);
  }
  lastEdit = now;
}

/** The house rules follow the visitor from one question to the next. */
export function underHouseRules(command: Command): Command {
  const rules = place.value.command.flags.filter((flag) => RULE_FLAGS.includes(flag.name));
  return { ...command, flags: [...withoutFlags(command, RULE_FLAGS).flags, ...rules] };
}

export function commandFor(line: string): Command {
  return underHouseRules(parse(line, forms.value));
}

export function placeOfPage(page: Page): Place {
  const last = lastCommands.get(page);
  const command = last ? underHouseRules(last) : commandFor(FIRST_LINES[page]);
  return { ...place.value, page, command, battles: page === place.value.page ? place.value.battles : 0 };
}

/** Opens a question at its example, with any example files that the visitor has not replaced. */
export function pickQuestion(form: Form): void {
  const command = withoutFlags(commandFor(`${form.name} ${form.example}`), ["--save", "--chart", "--log"]);
  const starters = Object.entries(forms.value.starters).filter(([name]) => toWords(command).includes(name));
  const files = Object.fromEntries(starters.map(([name, text]) => [name, encodeText(text)]));
  go({ page: form.name === "roll battle" ? "battle" : "odds", command, files: { ...files, ...place.value.files } });
}

export function filesWith(name: string, content: string | undefined): Files {
  const others = Object.entries(place.value.files).filter(([other]) => other !== name);
  return Object.fromEntries(content === undefined ? others : [...others, [name, content]]);
}

/** With only the files that it names, so that a change to another does not run it again. */
export function jobOf(command: Command, files: Files = place.value.files): Job {
  const named = [...command.positional, ...command.flags.map((flag) => flag.value ?? "")];
  const isNamed = (name: string): boolean => command.name === "run" || named.some((word) => word.includes(name));
  return {
    words: toWords(command),
    files: Object.fromEntries(Object.entries(files).filter(([name]) => isNamed(name))),
  };
}

export function readAddress(): void {
  clearTimeout(pendingWrite);
  pendingWrite = undefined;
  lastEdit = -Infinity;
  const home = `#${FIRST_LINES.odds}`;
  try {
    if (takeIsCutOff()) throw new Error(CUT_OFF);
    const read = fromHash(location.hash.length > 1 ? location.hash : home, forms.value);
    show(read);
    notice.value = "";
    if (place.value !== read) writeAddress();
  } catch {
    show(fromHash(home, forms.value));
    notice.value = CUT_OFF;
  }
}
