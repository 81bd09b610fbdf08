// Two army lists, what was understood of each, and the brief for their game.

import type { JSX } from "preact";
import { type Run, useRun } from "../crate/useRun";
import { AnswerView, Warnings } from "../parts/AnswerView";
import { FileBox } from "../parts/FileBox";
import { Problem } from "../parts/inputs";
import { fieldAtFault, HouseRulesInForce, QuestionForm } from "../parts/QuestionForm";
import { TableView } from "../parts/TableView";
import { encodeText } from "../state/bytes";
import type { Command, Flag } from "../state/command";
import { comparedJob } from "../state/houseRules";
import { edit, filesWith, formOf, forms, go, jobOf, LISTS, place, underHouseRules } from "../state/store";

const PLACEHOLDER =
  "Paste a list from wm-selector or BattleScribe, drop its file, or type the race and then a line for each unit";

function useList(name: string): Run {
  const command = underHouseRules({ name: "army", positional: [name], flags: [] });
  return useRun(Object.hasOwn(place.value.files, name) ? jobOf(command) : undefined);
}

function ListCard({ id, title, name, run }: { id: string; title: string; name: string; run: Run }): JSX.Element {
  const answer = run.error ? undefined : run.result?.answer;
  const section = answer?.sections[0];
  return (
    <section class="card" aria-label={title}>
      <h2>
        <label for={id}>{title}</label>
      </h2>
      <FileBox
        id={id}
        rows={9}
        content={Object.hasOwn(place.value.files, name) ? place.value.files[name] : undefined}
        placeholder={PLACEHOLDER}
        describedBy={`${id}-error`}
        isInvalid={!!run.error}
        onChange={(content) => edit({ files: filesWith(name, content) })}
      />
      <Problem id={`${id}-error`} text={run.error} />
      <p class="understood" role="status">
        {section?.finding}
      </p>
      {answer && <Warnings warnings={answer.warnings} />}
      {section && (
        <details>
          <summary>What was understood</summary>
          <p class="faint">{section.subtitle}</p>
          {section.tables.map((table, index) => (
            <TableView key={index} table={table} />
          ))}
          {[...section.notes, ...section.caveats].map((note) => (
            <p key={note}>{note}</p>
          ))}
        </details>
      )}
    </section>
  );
}

export function ArmiesPage(): JSX.Element {
  const { command, files } = place.value;
  const [name = LISTS[0], opponentName = LISTS[1]] = command.positional;
  const lists = [useList(name), useList(opponentName)] as const;
  const races = lists.flatMap((list) => (list.error ? [] : (list.result?.answer.sections[0]?.race ?? [])));
  const form = formOf(command.name);
  const isReady = races.length === 2;
  const brief = useRun(isReady ? comparedJob(command) : undefined);

  const fillIn = (): void => {
    const example = (starter: string): string => encodeText(forms.value.starters[starter] ?? "");
    go({ files: { [name]: example(LISTS[0]), [opponentName]: example(LISTS[1]), ...files } });
  };
  const watch = (): void => {
    const isShared = (flag: Flag): boolean => !!formOf("roll battle")?.fields.some((field) => field.flag === flag.name);
    const flags = [
      ...command.flags.filter(isShared),
      { name: "--army", value: name },
      { name: "--opponent-army", value: opponentName },
    ];
    const battle: Command = { name: "roll battle", positional: races, flags };
    go({ page: "battle", command: underHouseRules(battle), battles: 0 });
    scrollTo(0, 0);
  };
  return (
    <>
      <div class="heading">
        <h1>Bring two lists, and get the brief for their game</h1>
        {isReady ? (
          <button type="button" class="primary" onClick={watch}>
            Watch them fight
          </button>
        ) : (
          <button type="button" onClick={fillIn}>
            Fill empty boxes with examples
          </button>
        )}
      </div>
      <HouseRulesInForce canCompare />
      <div class="columns even">
        <ListCard id="list" title="Your army" name={name} run={lists[0]} />
        <ListCard id="opponent-list" title="The opponent's army" name={opponentName} run={lists[1]} />
      </div>
      {isReady && form ? (
        <div class="columns">
          <section class="card controls" aria-label="The game">
            <h2>The game</h2>
            <QuestionForm form={form} error={brief.error} inView={0} flagsOnly />
          </section>
          <AnswerView run={brief} isErrorShown={!!fieldAtFault(form, brief.error)?.flag} />
        </div>
      ) : (
        <p class="card faint">The brief appears here when both lists are in.</p>
      )}
    </>
  );
}
