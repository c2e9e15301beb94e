// Puts the page together, and decides which game it opens on.
import { certificatePanel } from "./certificate.ts";
import { Solver } from "./client.ts";
import { byId, followLinksInPlace, make, onSubmit, undoNotice, type Content } from "./dom.ts";
import { drafts } from "./drafts.ts";
import { pickFile, readFile } from "./files.ts";
import { asShared, fromFragment, toFragment, type Shared } from "./link.ts";
import { firstExample, isExample, showMenu } from "./menu.ts";
import { optionsForm } from "./options.ts";
import { explain, Failure } from "./problems.ts";
import { proofPanel } from "./proof.ts";
import { reference } from "./reference.ts";
import { Rules } from "./rules.ts";
import { shortForm } from "./short-form.ts";
import { load, save } from "./storage.ts";
import { strategyPanel } from "./strategy.ts";
import { offerRanges, tablePanel } from "./table.ts";
import { tabs } from "./tabs.ts";

const notice = byId("notice");
const say = (...words: Content[]) => notice.replaceChildren(make("p", {}, ...words));
/** For work that is over at once. */
const clerk = new Solver();

const rules = new Rules({
  onChange: remember,
  onRead(reading) {
    offerRanges(reading);
    refresh();
  },
  onSubmit: prove,
});
const proof = proofPanel(rules);
const strategy = strategyPanel(rules);
const panels = [proof, tablePanel(rules), strategy.panel, certificatePanel(rules)];
const selectTab = tabs(byId("tabs"), visitTab);

function refresh() {
  for (const panel of panels) panel.refresh();
}

function visitTab() {
  // The hidden ones go first, since two handouts may not be in the document at once.
  for (const panel of panels) if (panel.isHidden) panel.refresh();
  refresh();
  if (!strategy.panel.isHidden) strategy.visit();
}

function prove() {
  selectTab("proof-panel");
  proof.submit();
}

/** The game is now the visitor's, and no longer that of a link in the address. */
function remember() {
  save("game", rules.game);
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  showMenu(rules.game.rules, openRules);
  refresh();
}

function show(game: Shared) {
  const before = rules.game;
  notice.replaceChildren();
  if (before.rules.trim() && before.rules !== game.rules && !isExample(before.rules)) {
    const isKept = drafts().some(({ text }) => text === before.rules);
    const words = isKept ? "The rules that you typed are kept in the menu of games." : "";
    undoNotice(notice, `Your rules were replaced. ${words}`, () => open(before));
  }
  optionsForm.reset();
  rules.game = game;
  proof.subject.again();
  showMenu(rules.game.rules, openRules);
  visitTab();
}

function open(game: Shared) {
  show(game);
  remember();
}

function openRules(text: string) {
  open({ rules: text, forAll: [] });
}

/** A link's game is shown but not saved, so the visitor's own is still there next time. */
function followAddress(otherwise?: Shared) {
  const linked = fromFragment(location.hash);
  const game = typeof linked === "object" ? linked : otherwise;
  if (game) show(game);
  if (linked === "broken")
    say("This link is damaged, perhaps cut short, so its game was not opened.");
}

followAddress(asShared(load("game")) ?? { rules: firstExample, forAll: [] });
selectTab("proof-panel");
addEventListener("hashchange", () => followAddress());
followLinksInPlace();

// On a phone the editor would push an example's proof off the screen.
const workbench = byId<HTMLDetailsElement>("workbench");
workbench.open = matchMedia("(min-width: 50rem)").matches || !isExample(rules.game.rules);
void rules.field.loadEditor();

byId("prove").onclick = prove;
optionsForm.oninput = refresh;
onSubmit(optionsForm, () => panels.find((panel) => !panel.isHidden)?.submit());
shortForm(clerk, (text) => {
  openRules(text);
  prove();
});
reference("language", "reference");
reference("strategy-language", "strategy-reference", "language-strategy-files");

pickFile(byId("open-rules"), ".game,.txt", async (file) => {
  try {
    if (file.size > 4_000_000) return say(`${file.name} is too long to be the rules of a game.`);
    openRules(await readFile(file));
    workbench.open = true;
  } catch (thrown) {
    say(
      `${file.name} was not opened. `,
      ...(thrown instanceof Failure ? explain(thrown.problem) : []),
    );
  }
});

byId("copy-link").onclick = async () => {
  const link = new URL(toFragment(rules.game), location.href).href;
  const box = make("input", { value: link, readOnly: true, ariaLabel: "The link" });
  try {
    await navigator.clipboard.writeText(link);
    say("Copied. The link holds the rules themselves. ", box);
  } catch {
    say("Copy this link. It holds the rules themselves. ", box);
    box.select();
  }
};
