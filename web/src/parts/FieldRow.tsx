// One argument of a question, as its definition describes it.

import type { JSX } from "preact";
import type { Choice, Field, Form } from "../crate/types";
import { valuesOf, withValues } from "../state/command";
import { rules } from "../state/houseRules";
import { edit, filesWith, place } from "../state/store";
import { FileBox } from "./FileBox";
import { ChoiceInput, type InputProps, NumberInput, Problem, TextInput } from "./inputs";

interface Props {
  form: Form;
  field: Field;
  error?: string;
}

const DEFAULT_IN_HELP = /\s*\[default: (.*)\]$/;

export function choicesOf(field: Field): Choice[] {
  return field.choices.length > 0 ? field.choices : (rules.value.lists[field.list ?? ""] ?? []);
}

function Control({ field, ...props }: InputProps & { field: Field }): JSX.Element {
  const choices = choicesOf(field);
  if (choices.length > 0) return <ChoiceInput {...props} choices={choices} isRequired={field.isRequired} />;
  return field.kind === "number" ? <NumberInput {...props} /> : <TextInput {...props} />;
}

function FileControl({ form, field, error, id }: Props & { id: string }): JSX.Element {
  const { command, files } = place.value;
  const [given, ...more] = valuesOf(command, form, field);
  const change = (content: string | undefined): void => {
    // Two fields may name one file, as an example's do. Each gets its own as soon as it is edited.
    const isShared = [...command.positional, ...command.flags.map((flag) => flag.value)].filter((v) => v === given);
    const ending = ["compare", "table"].includes(field.id) ? "toml" : "txt";
    const name = given === undefined || isShared.length > 1 ? `${field.id.replaceAll("_", "-")}.${ending}` : given;
    const values = content === undefined ? more : [name, ...more];
    edit({ command: withValues(command, form, field, values), files: filesWith(name, content) });
  };
  const content = given !== undefined && Object.hasOwn(files, given) ? files[given] : undefined;
  const describedBy = `${id}-help ${id}-error`;
  return <FileBox {...{ id, content, describedBy }} rows={content ? 6 : 2} isInvalid={!!error} onChange={change} />;
}

export function FieldRow({ form, field, error }: Props): JSX.Element {
  const id = `field-${field.id}`;
  const values = valuesOf(place.value.command, form, field);
  const change = (next: string[]): void => edit({ command: withValues(place.value.command, form, field, next) });
  const describedBy = `${id}-help ${id}-error`;
  // The help of a list that always has something picked mostly names what is in the list.
  const speaksForItself = choicesOf(field).length > 0 && (field.isRequired || field.default !== null);
  const help = (
    <small id={`${id}-help`} class={speaksForItself && !error ? "unseen" : undefined}>
      {field.help.replace(DEFAULT_IN_HELP, " (usually $1)").replace("; repeatable", "")}
    </small>
  );

  if (field.kind === "switch") {
    return (
      <div class="field wide">
        <label class="switch">
          <input
            type="checkbox"
            checked={values.length > 0}
            aria-describedby={describedBy}
            onChange={(event) => change(event.currentTarget.checked ? [""] : [])}
          />
          {field.label}
        </label>
        {help}
        <Problem id={`${id}-error`} text={error} />
      </div>
    );
  }

  // A repeatable argument always shows one empty control more, to add a value in.
  const slots = field.isRepeatable ? [...values, ""] : [values[0] ?? ""];
  const control = (value: string, index: number): JSX.Element => (
    <Control
      key={index}
      {...{ field, value, describedBy }}
      id={index === 0 ? id : `${id}-${index}`}
      label={index === 0 ? field.label : `${field.label} ${index + 1}`}
      fallback={field.default ?? undefined}
      isInvalid={!!error}
      onChange={(text) => change(slots.with(index, text).filter((slot) => slot !== ""))}
    />
  );
  return (
    <div class={field.kind === "file" || error ? "field wide" : "field"}>
      <label for={id}>{field.label}</label>
      {field.kind === "file" ? <FileControl {...{ form, field, error, id }} /> : slots.map(control)}
      <Problem id={`${id}-error`} text={error} />
      {help}
    </div>
  );
}
