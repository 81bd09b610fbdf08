// What happens to a file that is dropped on the page, outside any field.

import type { Files } from "../crate/types";
import { call, messageOf } from "../crate/workers";
import { decodeText, encodeText, readFile } from "./bytes";
import { parse, withFlag, withoutFlags } from "./command";
import { RULES_FILE, replaceRules } from "./houseRules";
import { forms, go, notice, place, RULE_FLAGS } from "./store";

/** What the crate finds in a picture or a manifest. */
interface Opened {
  manifest: string;
  /** If it holds one question, which a form can show. */
  single: { line: string; houseRules: string; files: Files } | null;
}

async function openPicture(name: string, content: string): Promise<void> {
  const { manifest, single } = await call<Opened>({
    task: { kind: "open" },
    words: [name],
    files: { [name]: content },
  });
  if (!single) return runFile("manifest.json", encodeText(manifest));
  const command = withoutFlags(parse(single.line, forms.value), RULE_FLAGS);
  const start = { page: command.name === "roll battle" ? "battle" : "odds", isCompared: false, battles: 0 } as const;
  const files = { ...place.value.files, ...single.files };
  if (single.houseRules === "") return go({ ...start, command, files });
  const withRules = { ...files, [RULES_FILE]: encodeText(single.houseRules) };
  go({ ...start, command: withFlag(command, "--rules", [RULES_FILE]), files: withRules });
}

function runFile(name: string, content: string): void {
  const files = { ...place.value.files, [name]: content };
  go({ page: "odds", command: { name: "run", positional: [name], flags: [] }, files, isCompared: false, battles: 0 });
}

export async function openFile(file: File): Promise<void> {
  try {
    const content = await readFile(file);
    if (!/\.toml$/i.test(file.name)) await openPicture(file.name, content);
    else if (/^\s*\[\[\s*ask\s*\]\]/m.test(decodeText(content) ?? "")) runFile(file.name, content);
    else replaceRules(content);
  } catch (error) {
    notice.value = messageOf(error);
  }
}
