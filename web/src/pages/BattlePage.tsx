// One battle to watch, and the odds over many like it.

import type { JSX } from "preact";
import { Replay } from "../battle/Replay";
import { approve, useRun } from "../crate/useRun";
import { AnswerView, RunStatus, SmallPrint, Warnings } from "../parts/AnswerView";
import { Problem } from "../parts/inputs";
import { fieldAtFault, HouseRulesInForce, QuestionForm } from "../parts/QuestionForm";
import { ShareBar } from "../parts/ShareBar";
import { type Command, withFlag, withoutFlags } from "../state/command";
import { formOf, freshSeed, go, jobOf, place } from "../state/store";

const MORE_BATTLES = 1000;
/** So few are played first, to have something to show at once. */
const FIRST_GLIMPSE = 96;

/** The odds use the default seed, so they stand while the visitor watches other battles. */
function oddsCommand(battles: number): Command {
  const plain = withoutFlags(place.value.command, ["--seed", "--chart", "--turn", "--log"]);
  return withFlag({ ...plain, name: "battle" }, "--trials", [String(battles)]);
}

function Odds(): JSX.Element {
  const { battles } = place.value;
  const glimpse = useRun(battles > FIRST_GLIMPSE ? jobOf(oddsCommand(FIRST_GLIMPSE)) : undefined);
  const run = useRun(battles > 0 ? jobOf(oddsCommand(battles)) : undefined);
  const runMore = (): void => {
    approve(jobOf(oddsCommand(battles + MORE_BATTLES)).words);
    go({ battles: battles + MORE_BATTLES });
  };
  const shown = run.status === "running" && !run.result ? { ...run, result: glimpse.result } : run;
  return (
    <AnswerView run={shown} findingId="odds">
      <div class="heading">
        <p>One battle proves nothing. How do these two fare over many?</p>
        <button type="button" class="primary" disabled={run.status === "running"} onClick={runMore}>
          {battles === 0 ? "Run a thousand battles" : "Run a thousand more"}
        </button>
      </div>
    </AnswerView>
  );
}

export function BattlePage(): JSX.Element {
  const { command } = place.value;
  const form = formOf(command.name);
  const run = useRun(jobOf(command));
  const result = run.error ? undefined : run.result;
  const section = result?.answer.sections[0];
  return (
    <>
      <div class="heading">
        <h1>Watch a whole battle</h1>
        <button type="button" onClick={() => go({ command: withFlag(command, "--seed", [freshSeed()]) })}>
          Fight another
        </button>
      </div>
      <section class="card answer" aria-label="The battle" aria-busy={run.status === "running"}>
        <RunStatus run={run} />
        {run.error &&
          (fieldAtFault(form, run.error) ? (
            <p class="faint">There is no battle until the field marked in red is put right.</p>
          ) : (
            <Problem text={run.error} />
          ))}
        {result?.answer.battle && section && (
          <>
            <h2 id="finding" class="finding long">
              {section.finding}
            </h2>
            <p class="faint">{section.subtitle}</p>
            <Replay key={section.command + JSON.stringify(result.job.files)} battle={result.answer.battle} />
            <Warnings warnings={result.answer.warnings} />
            <ShareBar result={result} section={section} />
            <details>
              <summary>Small print</summary>
              <SmallPrint section={section} />
            </details>
          </>
        )}
      </section>
      <div class="columns">
        <section class="card controls" aria-label="Who fights">
          <HouseRulesInForce canCompare={false} />
          {form && <QuestionForm form={form} error={run.error} inView={3} />}
        </section>
        {!run.error && <Odds />}
      </div>
    </>
  );
}
