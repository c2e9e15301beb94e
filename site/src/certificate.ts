// The tab that checks a certificate.
import { byId, field, make, onSubmit, report } from "./dom.ts";
import { downloads } from "./downloads.ts";
import { pickFile, readFile } from "./files.ts";
import { search } from "./options.ts";
import { Panel, verdict } from "./panel.ts";
import { explain, Failure } from "./problems.ts";
import type { Rules } from "./rules.ts";

export function certificatePanel(rules: Rules): Panel {
  const form = byId<HTMLFormElement>("certificate-form");
  const box = field<HTMLTextAreaElement>(form, "certificate");
  /** A file may be far too long for the box, so it stands in for the box's text. */
  let file: File | undefined;
  let edition = 0;
  const expected = () => (field(form, "sameRules").checked ? rules.game.rules : undefined);
  const panel = new Panel("certificate-panel", {
    inputs: () => [edition, expected()],
    fields: { rules: rules.field },
    again: () => void check(),
  });

  const check = () =>
    panel.show("Checking the certificate", async (ask) => {
      const game = expected();
      const certificate = file ? await readFile(file) : box.value;
      const request = { kind: "check", certificate, rules: game, limits: search().limits } as const;
      try {
        const { text, notes } = await ask(request);
        return verdict(
          "The certificate is right.",
          ...report(text),
          ...panel.notes(notes),
          downloads(panel, "checked", (ask, format, options) =>
            ask({ ...request, format, options }),
          ),
        );
      } catch (thrown) {
        if (!(thrown instanceof Failure) || thrown.problem.kind !== "rejected") throw thrown;
        return verdict("The certificate is rejected.", make("p", {}, ...explain(thrown.problem)));
      }
    });

  const use = (chosen?: File) => {
    file = chosen;
    edition += 1;
    box.placeholder = chosen ? `The file ${chosen.name}` : "";
    box.required = !chosen;
  };
  use();
  box.oninput = () => use();
  form.oninput = () => panel.refresh();
  onSubmit(form, () => panel.submit());
  pickFile(byId("open-certificate"), ".json", (chosen) => {
    box.value = "";
    use(chosen);
    panel.submit();
  });
  return panel;
}
