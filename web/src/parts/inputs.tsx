// The controls that forms are made of.

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Choice } from "../crate/types";

export interface InputProps {
  id: string;
  label: string;
  value: string;
  /** What an empty value means. */
  fallback?: string;
  describedBy?: string;
  isInvalid?: boolean;
  onChange(value: string): void;
}

export function TextInput(props: InputProps & { isNumber?: boolean }): JSX.Element {
  return (
    <input
      id={props.id}
      type="text"
      inputMode={props.isNumber ? "decimal" : "text"}
      value={props.value}
      placeholder={props.fallback}
      autocomplete="off"
      autocapitalize="off"
      spellcheck={false}
      aria-label={props.label}
      aria-describedby={props.describedBy}
      aria-invalid={props.isInvalid}
      onInput={(event) => props.onChange(event.currentTarget.value)}
    />
  );
}

export function NumberInput(props: InputProps): JSX.Element {
  const number = Number(props.value || props.fallback) || 0;
  // A step suits the number's size, so that 2,000 points move by 100 and 3 dice by 1.
  const step = Math.abs(number) >= 500 ? 100 : 1;
  return (
    <span class="stepper">
      <button type="button" aria-label={`Less: ${props.label}`} onClick={() => props.onChange(String(number - step))}>
        −
      </button>
      <TextInput {...props} isNumber />
      <button type="button" aria-label={`More: ${props.label}`} onClick={() => props.onChange(String(number + step))}>
        +
      </button>
    </span>
  );
}

function options(choices: Choice[]): JSX.Element[] {
  return choices.map((choice) => (
    <option key={choice.value} value={choice.value}>
      {choice.label}
    </option>
  ));
}

const OTHER = "\u2026";

/** A list to pick from. Anything else that the command line takes can still be typed. */
export function ChoiceInput(props: InputProps & { choices: Choice[]; isRequired?: boolean }): JSX.Element {
  const [wantsToType, setWantsToType] = useState(false);
  const { choices, value, fallback } = props;
  const isListed = (text: string | undefined): boolean => choices.some((choice) => choice.value === text);
  const isTyped = wantsToType || (value !== "" && !isListed(value));
  const groups = [...new Set(choices.map((choice) => choice.group))];
  const inGroup = (group: string): Choice[] => choices.filter((choice) => choice.group === group);
  const pick = (picked: string): void => {
    setWantsToType(picked === OTHER);
    if (picked !== OTHER) props.onChange(picked === fallback ? "" : picked);
  };
  return (
    <span class="choice">
      <select
        id={props.id}
        value={isTyped ? OTHER : value || (isListed(fallback) ? fallback : "")}
        aria-label={props.label}
        aria-describedby={props.describedBy}
        aria-invalid={props.isInvalid}
        onChange={(event) => pick(event.currentTarget.value)}
      >
        {!isListed(fallback) && !(props.isRequired && value) && <option value="">{fallback || "—"}</option>}
        {groups.map((group) =>
          group === "" ? (
            options(inGroup(group))
          ) : (
            <optgroup key={group} label={group}>
              {options(inGroup(group))}
            </optgroup>
          ),
        )}
        <option value={OTHER}>Type your own…</option>
      </select>
      {isTyped && (
        <TextInput
          {...props}
          id={`${props.id}-typed`}
          label={`${props.label}, typed`}
          onChange={(text) => {
            setWantsToType(true);
            props.onChange(text);
          }}
        />
      )}
    </span>
  );
}

export function Problem({ id, text }: { id?: string; text: string | undefined }): JSX.Element | null {
  if (!text) return null;
  return (
    <p id={id} class="error" role="alert">
      {text}
    </p>
  );
}
