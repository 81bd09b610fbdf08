import type { JSX } from "preact";
import { useEffect } from "preact/hooks";
import { ArmiesPage } from "./pages/ArmiesPage";
import { BattlePage } from "./pages/BattlePage";
import { OddsPage } from "./pages/OddsPage";
import { RulesPage } from "./pages/RulesPage";
import { FileButton } from "./parts/FileBox";
import { PAGES, type Page, toHash } from "./state/address";
import { hasHouseRules, rules } from "./state/houseRules";
import { openFile } from "./state/opening";
import { forms, go, notice, place, placeOfPage } from "./state/store";

const TITLES: Record<Page, string> = { odds: "Odds", rules: "House rules", armies: "Armies", battle: "Battle" };
const BODIES: Record<Page, () => JSX.Element> = {
  odds: OddsPage,
  rules: RulesPage,
  armies: ArmiesPage,
  battle: BattlePage,
};

function PageLink({ page }: { page: Page }): JSX.Element {
  const follow = (event: MouseEvent): void => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(placeOfPage(page));
    scrollTo(0, 0);
  };
  const changes = page === "rules" && hasHouseRules.value ? rules.value.changes.length : 0;
  return (
    <a href={toHash(placeOfPage(page))} aria-current={page === place.value.page ? "page" : undefined} onClick={follow}>
      {TITLES[page]}
      {changes > 0 && (
        <span class="badge">
          {changes}
          <span class="unseen"> changed</span>
        </span>
      )}
    </a>
  );
}

export function App(): JSX.Element {
  const { page, command } = place.value;
  const Body = BODIES[page];
  useEffect(() => {
    document.title = `${page === "odds" ? command.name : TITLES[page]} · warodds`;
  }, [page, command.name]);
  return (
    <>
      <header class="top">
        <div class="brand">
          <img src="./icon.svg" alt="" width="30" height="30" />
          <span>warodds</span>
          <small>Settle the Warmaster argument</small>
        </div>
        <nav aria-label="Pages">
          {PAGES.map((each) => (
            <PageLink key={each} page={each} />
          ))}
        </nav>
      </header>
      <main>
        {notice.value && (
          <p class="error banner" role="alert">
            {notice.value}
          </p>
        )}
        <Body />
      </main>
      <footer>
        <p>
          <FileButton label="Open a warodds picture" onFile={openFile} /> or drop one anywhere, to run it again.
        </p>
        <p>
          warodds {forms.value.version} runs on your own device, and sends nothing anywhere. It is an unofficial fan
          tool; Warmaster belongs to Games Workshop.
        </p>
      </footer>
    </>
  );
}
