// Asking again for each value of an argument or of a rules key.

import type { JSX } from "preact";
import type { Choice, Form, RuleTable } from "../crate/types";
import { flagValues, withFlag } from "../state/command";
import { printed } from "../state/houseRules";
import { edit, place } from "../state/store";
import { choicesOf } from "./FieldRow";
import { ChoiceInput, Problem, TextInput } from "./inputs";

/** The keys of the numbers that stand directly in a section of the rules. Deeper ones can be typed. */
function ruleKeys(tree: RuleTable): Choice[] {
  return Object.entries(tree).flatMap(([section, table]) =>
    Object.entries(table)
      .filter(([, value]) => typeof value === "number")
      .map(([key]) => ({ value: `${section}.${key}`, label: `${section}.${key}`, group: "Rules" })),
  );
}

export function Sweeps({ form, error }: { form: Form; error?: string }): JSX.Element {
  const sweeps = flagValues(place.value.command, "--sweep");
  const fields = form.fields.filter((field) => field.kind !== "file");
  const own = fields.map((field) => ({ value: field.id, label: field.label, group: "This question" }));
  const keys = [...own, ...ruleKeys(printed.value.tree)];
  const slots = [...sweeps, ""];
  const change = (index: number, sweep: string): void => {
    const next = slots.with(index, sweep).filter((slot) => slot !== "");
    edit({ command: withFlag(place.value.command, "--sweep", next) });
  };
  const firstValues = (key: string): string => {
    const field = fields.find((each) => each.id === key);
    if (field?.kind === "switch") return "no,yes";
    return field && choicesOf(field).length > 0 ? "all" : "1..4";
  };
  const row = (sweep: string, index: number): JSX.Element => {
    const key = sweep.split("=", 1)[0] ?? "";
    return (
      <div class="pair" key={index}>
        <ChoiceInput
          id={`sweep-${index}`}
          label={index === 0 ? "Sweep" : `Sweep ${index + 1}`}
          choices={keys}
          value={key}
          fallback={index === 0 ? "Nothing" : "Nothing more"}
          onChange={(picked) => change(index, picked && `${picked}=${firstValues(picked)}`)}
        />
        {sweep && (
          <TextInput
            id={`sweep-${index}-values`}
            label={`Values of ${key}`}
            value={sweep.slice(key.length + 1)}
            describedBy="sweep-help sweep-error"
            isInvalid={!!error}
            onChange={(values) => change(index, `${key}=${values}`)}
          />
        )}
      </div>
    );
  };
  return (
    <div class="field wide">
      <label for="sweep-0">Sweep</label>
      {slots.map(row)}
      <Problem id="sweep-error" text={error} />
      <small id="sweep-help">Ask again for each value: 0..10, or 18,21,24, or all</small>
    </div>
  );
}
