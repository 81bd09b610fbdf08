// A file that can be typed, pasted, dropped or picked.

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { messageOf } from "../crate/workers";
import { decodeText, encodeText, readFile } from "../state/bytes";
import { notice } from "../state/store";

export function FileButton({ label, onFile }: { label: string; onFile(file: File): unknown }): JSX.Element {
  const input = useRef<HTMLInputElement>(null);
  const take = (picker: HTMLInputElement): void => {
    const file = picker.files?.[0];
    if (file) onFile(file);
    // Otherwise picking the same file again would do nothing.
    picker.value = "";
  };
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {label}
      </button>
      <input ref={input} type="file" hidden onChange={(event) => take(event.currentTarget)} />
    </>
  );
}

/** Hands on a file's content in base64, or tells the visitor why it could not be read. */
export function whenRead(take: (content: string) => void): (file: File) => Promise<void> {
  return (file) =>
    readFile(file).then(take, (error) => {
      notice.value = messageOf(error);
    });
}

interface Props {
  id: string;
  /** In base64. */
  content: string | undefined;
  rows: number;
  placeholder?: string;
  describedBy?: string;
  isInvalid?: boolean;
  onChange(content: string | undefined): void;
}

export function FileBox({ id, content, onChange, ...props }: Props): JSX.Element {
  const [isDraggedOver, setDraggedOver] = useState(false);
  const text = content === undefined ? "" : decodeText(content);
  const drop = (event: DragEvent): void => {
    setDraggedOver(false);
    const file = event.dataTransfer?.files[0];
    // A picture is for the page to open.
    if (!file || file.type.startsWith("image/")) return;
    event.preventDefault();
    void whenRead(onChange)(file);
  };
  return (
    <div class={isDraggedOver ? "file dragged" : "file"}>
      <textarea
        id={id}
        rows={props.rows}
        value={text ?? ""}
        placeholder={
          text === undefined
            ? "The file is loaded, but cannot be shown as text. Type here to replace it."
            : (props.placeholder ?? "Paste it here, or drop the file")
        }
        spellcheck={false}
        aria-describedby={props.describedBy}
        aria-invalid={props.isInvalid}
        onInput={({ currentTarget }) => onChange(currentTarget.value ? encodeText(currentTarget.value) : undefined)}
        onDragEnter={() => setDraggedOver(true)}
        onDragLeave={() => setDraggedOver(false)}
        onDrop={drop}
      />
      <div class="row">
        <FileButton label="Choose a file" onFile={whenRead(onChange)} />
        {content !== undefined && (
          <button type="button" onClick={() => onChange(undefined)}>
            Clear
          </button>
        )}
      </div>
    </div>
  );
}
