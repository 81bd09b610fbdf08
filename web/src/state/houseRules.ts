// The house rules are the command's `--rules` and `--set` flags. The crate says what they come to.

import { computed, effect, signal } from "@preact/signals";
import type { Job, Rules, RuleValue } from "../crate/types";
import { call, messageOf } from "../crate/workers";
import { encodeText } from "./bytes";
import { type Command, flagValues, withFlag, withoutFlags } from "./command";
import { edit, filesWith, go, jobOf, place, RULE_FLAGS, underHouseRules } from "./store";

export const RULES_FILE = "house-rules.toml";

const NO_RULES: Rules = { strategies: [], races: [], tree: {}, changes: [], toml: "", lists: {}, remarks: {} };
export const printed = signal(NO_RULES);
/** The last rules that passed the checks. */
export const rules = signal(NO_RULES);
export const rulesError = signal("");

export const hasHouseRules = computed(() => place.value.command.flags.some((flag) => RULE_FLAGS.includes(flag.name)));

function rulesCommand(): Command {
  return underHouseRules({ name: "rules", positional: [], flags: [] });
}

export function describeRules(job: Job, signal?: AbortSignal): Promise<Rules> {
  return call<Rules>({ task: { kind: "rules" }, ...job }, { signal });
}

export async function followRules(): Promise<void> {
  printed.value = await describeRules({ words: ["rules"], files: {} });
  rules.value = printed.value;
  const key = computed(() => JSON.stringify(jobOf(rulesCommand())));
  effect(() => {
    const job: Job = JSON.parse(key.value);
    const controller = new AbortController();
    const described = job.words.length > 1 ? describeRules(job, controller.signal) : Promise.resolve(printed.peek());
    described.then(
      (value) => {
        rules.value = value;
        rulesError.value = "";
      },
      (error) => {
        if (!controller.signal.aborted) rulesError.value = messageOf(error);
      },
    );
    return () => controller.abort();
  });
}

export function lookUp(source: Rules, key: string): RuleValue | undefined {
  let value: RuleValue | undefined = source.tree;
  for (const step of key.split(".")) {
    value = typeof value === "object" && !Array.isArray(value) ? value[step] : undefined;
  }
  return value;
}

export function settings(): string[] {
  return flagValues(place.value.command, "--set");
}

/** What was typed for a key, even if it is wrong, or else its value in force. */
export function shownValue(key: string): string {
  const typed = settings().findLast((setting) => setting.startsWith(`${key}=`));
  const hasFile = flagValues(place.value.command, "--rules").length > 0;
  const inForce = hasFile ? lookUp(rules.value, key) : (lookUp(printed.value, key) ?? lookUp(rules.value, key));
  return typed?.slice(key.length + 1) ?? String(inForce ?? "");
}

export function setRule(key: string, value: string): void {
  const { command } = place.value;
  const others = settings().filter((setting) => !setting.startsWith(`${key}=`));
  const isAsPrinted = flagValues(command, "--rules").length === 0 && String(lookUp(printed.value, key)) === value;
  edit({ command: withFlag(command, "--set", isAsPrinted ? others : [...others, `${key}=${value}`]) });
}

/** Drops the settings of a key and of all the keys within it. */
export function unsetRule(key: string): void {
  const others = settings().filter((setting) => !setting.startsWith(`${key}=`) && !setting.startsWith(`${key}.`));
  go({ command: withFlag(place.value.command, "--set", others) });
}

/** Replaces all the house rules with one file, in base64, or with none. */
export function replaceRules(content: string | undefined): void {
  const plain = withoutFlags(place.value.command, RULE_FLAGS);
  const command = withFlag(plain, "--rules", content === undefined ? [] : [RULES_FILE]);
  go({ command, files: filesWith(RULES_FILE, content), isCompared: place.value.isCompared && content !== undefined });
}

/** Lays an answer's proposal over the house rules. */
export async function adopt(proposal: string): Promise<void> {
  const files = { "before.toml": encodeText(rules.value.toml), "proposal.toml": encodeText(proposal) };
  const words = ["rules", ...Object.keys(files).flatMap((name) => ["--rules", name])];
  replaceRules(encodeText((await describeRules({ words, files })).toml));
}

/** The job of a command, with the house rules set beside the printed ones if the visitor asked for that. */
export function comparedJob(command: Command): Job {
  const canCompare = hasHouseRules.value && !rulesError.value && !/^(roll |run$|tune$)/.test(command.name);
  if (!place.value.isCompared || !canCompare) return jobOf(command);
  const compared = withFlag(withoutFlags(command, RULE_FLAGS), "--compare", [RULES_FILE]);
  return jobOf(compared, filesWith(RULES_FILE, encodeText(rules.value.toml)));
}
