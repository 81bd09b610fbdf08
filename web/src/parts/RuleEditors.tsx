// The racial table as a grid, and fields for every other number of the rules.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { RuleTable, RuleValue } from "../crate/types";
import { lookUp, printed, rules, rulesError, setRule, settings, shownValue, unsetRule } from "../state/houseRules";
import { NumberInput, Problem, TextInput } from "./inputs";

function isChanged(key: string): boolean {
  return shownValue(key) !== String(lookUp(printed.value, key) ?? 0);
}

function isAtFault(key: string): boolean {
  return rulesError.value.split(/[\s:`=]+/).includes(key);
}

/** A field that has been emptied keeps its last value in force until something new is typed. */
function useDraft(key: string): { value: string; onChange(text: string): void; onBlur(): void } {
  const [draft, setDraft] = useState<string>();
  const onChange = (text: string): void => {
    const isUnfinished = text === "" || text === "-" || text === "+";
    setDraft(isUnfinished ? text : undefined);
    if (!isUnfinished) setRule(key, text);
  };
  return { value: draft ?? shownValue(key), onChange, onBlur: () => setDraft(undefined) };
}

function ModifierCell({ ruleKey, label }: { ruleKey: string; label: string }): JSX.Element {
  const { value, onChange, onBlur } = useDraft(ruleKey);
  const marks = [isChanged(ruleKey) && "changed", value === "0" && "zero"].filter(Boolean).join(" ");
  return (
    <td>
      <input
        type="number"
        class={marks}
        value={value}
        aria-label={label}
        aria-invalid={isAtFault(ruleKey)}
        onFocus={(event) => event.currentTarget.select()}
        onInput={(event) => onChange(event.currentTarget.value)}
        onBlur={onBlur}
      />
    </td>
  );
}

function NewRace(): JSX.Element {
  const [name, setName] = useState("");
  const id = name
    .toLowerCase()
    .match(/[\p{L}\p{N}]+/gu)
    ?.join("-");
  const add = (event: Event): void => {
    event.preventDefault();
    if (id) setRule(`races.${id}`, "{}");
    setName("");
  };
  return (
    <form class="row" onSubmit={add}>
      <TextInput id="new-race" label="A new race's name" fallback="A new race's name" value={name} onChange={setName} />
      <button type="submit" disabled={!id}>
        Add race
      </button>
    </form>
  );
}

export function RaceGrid(): JSX.Element {
  const { strategies, races } = rules.value;
  const wasAdded = (id: string): boolean => settings().includes(`races.${id}={}`);
  return (
    <>
      <table class="race-grid" aria-label="Racial modifiers">
        <thead>
          <tr>
            <th scope="col">Race</th>
            {strategies.map(({ id, label }) => (
              <th key={id} scope="col">
                <span>{label}</span>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {races.map((race) => (
            <tr key={race.id}>
              <th scope="row">
                {race.label}
                {wasAdded(race.id) && (
                  <button
                    type="button"
                    aria-label={`Remove ${race.label}`}
                    onClick={() => unsetRule(`races.${race.id}`)}
                  >
                    ×
                  </button>
                )}
              </th>
              {strategies.map(({ id, label }) => (
                <ModifierCell key={id} ruleKey={`races.${race.id}.${id}`} label={`${race.label} ${label}`} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <Problem text={rulesError.value.includes("races.") ? rulesError.value : undefined} />
      <NewRace />
    </>
  );
}

function isTable(value: RuleValue | undefined): value is RuleTable {
  return typeof value === "object" && !Array.isArray(value);
}

/** The keys of all the single values within a key. Lists are edited in the file. */
export function keysWithin(key: string): string[] {
  const value = lookUp(rules.value, key);
  if (isTable(value)) return Object.keys(value).flatMap((step) => keysWithin(`${key}.${step}`));
  return Array.isArray(value) ? [] : [key];
}

function RuleField({ ruleKey }: { ruleKey: string }): JSX.Element {
  const { value, onChange } = useDraft(ruleKey);
  const words = ruleKey.split(".").slice(1).join(": ").replace(/[_-]/g, " ");
  const label = words.charAt(0).toUpperCase() + words.slice(1);
  const kind = typeof lookUp(rules.value, ruleKey);
  const id = `rule-${ruleKey}`;
  const input = { id, label, value, onChange, isInvalid: isAtFault(ruleKey) };
  const remark = printed.value.remarks[ruleKey];
  return (
    <div class={`field${isChanged(ruleKey) ? " changed" : ""}${input.isInvalid ? " wide" : ""}`}>
      <label for={id}>{label}</label>
      {kind === "number" && <NumberInput {...input} />}
      {kind === "string" && <TextInput {...input} />}
      {kind === "boolean" && (
        <select id={id} value={value} onChange={(event) => onChange(event.currentTarget.value)}>
          <option value="true">Yes</option>
          <option value="false">No</option>
        </select>
      )}
      <Problem text={input.isInvalid ? rulesError.value : undefined} />
      {remark && <small>{remark}</small>}
    </div>
  );
}

export function SectionFields({ section }: { section: string }): JSX.Element {
  return (
    <div class="fields">
      {keysWithin(section).map((key) => (
        <RuleField key={key} ruleKey={key} />
      ))}
    </div>
  );
}
