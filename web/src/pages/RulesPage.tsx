// The house rules, with the standings that they give.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { useRun } from "../crate/useRun";
import { AnswerView } from "../parts/AnswerView";
import { FileBox, FileButton, whenRead } from "../parts/FileBox";
import { Problem } from "../parts/inputs";
import { CompareSwitch, fieldAtFault, QuestionForm } from "../parts/QuestionForm";
import { keysWithin, RaceGrid, SectionFields } from "../parts/RuleEditors";
import { saveFile } from "../state/bytes";
import { flagValues, withFlag } from "../state/command";
import { comparedJob, hasHouseRules, RULES_FILE, replaceRules, rules, rulesError } from "../state/houseRules";
import { commandFor, edit, filesWith, formOf, go, place } from "../state/store";

const STANDINGS = "balance --price-draws 0";
const VIEWS = [
  { label: "Standings", line: STANDINGS },
  { label: "At other prices", line: "balance" },
  { label: "Tuner", line: "tune" },
];

function currentLine(): string {
  const { command } = place.value;
  return command.name === "balance" && flagValues(command, "--price-draws")[0] === "0" ? STANDINGS : command.name;
}

function OtherRules(): JSX.Element {
  const [section, setSection] = useState("length");
  const sections = Object.keys(rules.value.tree).filter((name) => !["races", "strategy"].includes(name));
  return (
    <details>
      <summary>Every other rule</summary>
      <select aria-label="Section" value={section} onChange={(event) => setSection(event.currentTarget.value)}>
        {sections
          .filter((name) => keysWithin(name).length > 0)
          .map((name) => (
            <option key={name} value={name}>
              {name.replaceAll("_", " ")}
            </option>
          ))}
      </select>
      <SectionFields section={section} />
    </details>
  );
}

function RulesFile(): JSX.Element {
  const { command, files } = place.value;
  const [given, ...more] = flagValues(command, "--rules");
  const name = given ?? RULES_FILE;
  const error = rulesError.value.startsWith(name) ? rulesError.value : undefined;
  const [isOpen, setOpen] = useState(false);
  const change = (content: string | undefined): void => {
    const names = content === undefined ? more : [name, ...more];
    edit({ command: withFlag(command, "--rules", names), files: filesWith(name, content) });
  };
  return (
    <details open={isOpen || !!error} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>Write them as a file</summary>
      <div class="field">
        <label for="rules-file">House rules in TOML, which the changes above are laid over</label>
        <FileBox id="rules-file" rows={8} content={given && files[given]} isInvalid={!!error} onChange={change} />
        <Problem text={error} />
      </div>
    </details>
  );
}

function Standings(): JSX.Element {
  const { command } = place.value;
  const run = useRun(comparedJob(command));
  const form = formOf(command.name);
  const showStandings = (): void => go({ command: commandFor(STANDINGS), isCompared: true });
  const finding = run.status === "failed" ? undefined : run.result?.answer.sections[0]?.finding;
  return (
    <>
      <p class="echo pinned" aria-hidden="true">
        {finding}
      </p>
      <AnswerView run={run} isErrorShown={!!fieldAtFault(form, run.error)} onAdopted={showStandings}>
        <div class="picker">
          {VIEWS.map(({ label, line }) => (
            <button
              type="button"
              key={line}
              class="chip"
              aria-pressed={line === currentLine()}
              onClick={() => go({ command: commandFor(line) })}
            >
              {label}
            </button>
          ))}
        </div>
        {command.name !== "tune" && <CompareSwitch />}
        {command.name === "tune" && form && <QuestionForm form={form} error={run.error} inView={2} />}
      </AnswerView>
    </>
  );
}

export function RulesPage(): JSX.Element {
  const save = (): void => saveFile(RULES_FILE, rules.value.toml);
  return (
    <>
      <div class="heading">
        <h1>Change the rules, and watch the standings move</h1>
        <div class="row">
          <FileButton label="Load house rules" onFile={whenRead(replaceRules)} />
          <button type="button" disabled={!hasHouseRules.value || !!rulesError.value} onClick={save}>
            Save house rules
          </button>
          <button type="button" disabled={!hasHouseRules.value} onClick={() => replaceRules(undefined)}>
            Back to the printed rules
          </button>
        </div>
      </div>
      <div class="columns even">
        <section class="card" aria-label="The rules">
          <h2>Dice that each race adds</h2>
          <RaceGrid />
          <details>
            <summary>The Strategy Dice</summary>
            <SectionFields section="strategy" />
          </details>
          <OtherRules />
          <RulesFile />
        </section>
        <Standings />
      </div>
    </>
  );
}
