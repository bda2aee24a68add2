import { say } from "../../shared/i18n";
import { background } from "../../shared/messaging/background-service";
import { changeSettings, FORMATS, LOCAL_FILES, loadSettings, switchSite } from "../../shared/settings";
import { button, element, fill } from "../../shared/ui/dom";
import { faultView } from "../../shared/ui/fault";
import { faint, heading, openSetup, picture, showPage } from "../../shared/ui/page";

function choice(input: Partial<HTMLInputElement>, title: string, detail: string): HTMLElement {
  const words = element("div", {}, element("strong", {}, title), element("span", { className: "faint" }, detail));
  return element("label", { className: "card row" }, element("input", input), words);
}

function list(rows: (Node | string)[][], whenEmpty: string): HTMLElement {
  const items = rows.map((row) => element("li", { className: "card row" }, ...row));
  return items.length ? element("ul", { className: "stack" }, ...items) : faint(whenEmpty);
}

async function showOffSites(section: HTMLElement): Promise<void> {
  const rows = (await loadSettings()).offSites.map((site) => [
    element("span", { className: "grow" }, site === LOCAL_FILES ? say("localFiles") : site),
    button(say("turnOn"), () => switchSite(site, true).then(() => showOffSites(section))),
  ]);
  fill(section, element("h2", {}, say("offSites")), list(rows, say("noOffSites")));
}

async function showCorrections(section: HTMLElement): Promise<void> {
  const title = element("h2", {}, say("corrections"));
  const fail = (error: Error) =>
    fill(
      section,
      title,
      faultView(error, () => showCorrections(section)),
    );
  const remove = (shape: string) => background.removeCorrection(shape).then(() => showCorrections(section), fail);
  await background.listCorrections().then(({ corrections }) => {
    const rows = corrections.map(({ shape, text, picture: png }) => [
      png && picture(png, say("glyph")),
      faint(say("readsAs")),
      element("strong", { className: "grow" }, text),
      button(say("remove"), () => remove(shape)),
    ]);
    fill(section, title, list(rows, say("noCorrections")));
  }, fail);
}

async function show(): Promise<void> {
  const settings = await loadSettings();
  const formats = FORMATS.map((format) => {
    const onchange = () => changeSettings({ format });
    const input = { type: "radio", name: "format", checked: format === settings.format, onchange };
    return choice(input, say(format), say(`${format}Detail`));
  });
  const onchange = ({ target }: Event) => changeSettings({ brokenOnly: (target as HTMLInputElement).checked });
  const scope = choice(
    { type: "checkbox", checked: settings.brokenOnly, onchange },
    say("brokenOnly"),
    say("brokenOnlyDetail"),
  );
  const [sites, corrections] = [element("section"), element("section")];
  showPage(
    say("optionsTitle"),
    heading(say("optionsTitle"), button(say("openSetup"), openSetup, "link")),
    element("section", { role: "radiogroup", ariaLabel: say("format") }, element("h2", {}, say("format")), ...formats),
    element("section", {}, element("h2", {}, say("scope")), scope),
    corrections,
    sites,
  );
  await Promise.all([showOffSites(sites), showCorrections(corrections)]);
}

void show();
