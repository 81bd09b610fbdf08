// The form of any question. Nothing here knows which it is.

import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Field, Form } from "../crate/types";
import { blame, valuesOf } from "../state/command";
import { hasHouseRules, rules, rulesError } from "../state/houseRules";
import { forms, go, place } from "../state/store";
import { FieldRow } from "./FieldRow";
import { Sweeps } from "./Sweeps";

/** A definition lists its most useful arguments first, so those are in view and the rest are folded away. */
const FIELDS_IN_VIEW = 5;

function sharedFields(form: Form): Field[] {
  return forms.value.shared.filter((field) => !form.name.startsWith("roll ") || field.id === "seed");
}

/** The field beside which an error belongs, if any. */
export function fieldAtFault(form: Form | undefined, error: string | undefined): Field | undefined {
  if (!form || !error || error === rulesError.value) return undefined;
  return blame(error, place.value.command, form, [...form.fields, ...sharedFields(form)]);
}

/** It starts open if it holds something that is set, and opens itself to show an error. */
function Folded(props: {
  title: string;
  isUsed: boolean;
  hasError: boolean;
  children: ComponentChildren;
}): JSX.Element {
  const [isOpen, setOpen] = useState(props.isUsed);
  return (
    <details open={isOpen || props.hasError} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{props.title}</summary>
      <div class="fields">{props.children}</div>
    </details>
  );
}

export function CompareSwitch(): JSX.Element {
  return (
    <label class="switch">
      <input
        type="checkbox"
        checked={place.value.isCompared && hasHouseRules.value}
        disabled={!hasHouseRules.value}
        onChange={(event) => go({ isCompared: event.currentTarget.checked })}
      />
      Compare with the printed rules
    </label>
  );
}

export function HouseRulesInForce({ canCompare }: { canCompare: boolean }): JSX.Element | null {
  if (!hasHouseRules.value) return null;
  const count = rules.value.changes.length;
  return (
    <div class="in-force">
      <span>Your house rules are in force, with {count === 1 ? "1 change" : `${count} changes`}.</span>
      {canCompare && <CompareSwitch />}
    </div>
  );
}

interface Props {
  form: Form;
  error: string | undefined;
  inView?: number;
  /** Whether the page has its own fields for the arguments in position. */
  flagsOnly?: boolean;
}

export function QuestionForm({ form, error, inView = FIELDS_IN_VIEW, flagsOnly = false }: Props): JSX.Element {
  const atFault = fieldAtFault(form, error);
  const row = (field: Field): JSX.Element => {
    const own = field === atFault ? error : undefined;
    if (field.id === "sweep") return <Sweeps key="sweep" form={form} error={own} />;
    return <FieldRow key={field.id} form={form} field={field} error={own} />;
  };
  const folded = (title: string, group: Field[]): JSX.Element | false =>
    group.length > 0 && (
      <Folded
        key={title}
        title={title}
        isUsed={group.some((field) => field.id !== "seed" && valuesOf(place.value.command, form, field).length > 0)}
        hasError={atFault !== undefined && group.includes(atFault)}
      >
        {group.map(row)}
      </Folded>
    );
  const fields = form.fields.filter((field) => !flagsOnly || field.flag !== null);
  const first = fields.filter((field) => field.flag === null || field.kind !== "file").slice(0, inView);
  const rest = fields.filter((field) => !first.includes(field));
  const headings = [...new Set(rest.map((field) => field.heading))];
  const shared = sharedFields(form);
  const isWhatIf = (field: Field): boolean => ["sweep", "compare"].includes(field.id);
  const dice = shared.filter((field) => !isWhatIf(field));
  return (
    <form key={form.name} onSubmit={(event) => event.preventDefault()}>
      <div class="fields">{first.map(row)}</div>
      {headings.map((heading) =>
        folded(
          heading ?? "More options",
          rest.filter((field) => field.heading === heading),
        ),
      )}
      {folded("What if: sweep or compare", shared.filter(isWhatIf))}
      {folded(dice.length > 1 ? "Trials and seed" : "Seed", dice)}
    </form>
  );
}
