// Opening and saving files.

import { element, field } from "./dom.js";
import { say, unsay } from "./message.js";
import { post, Refusal } from "./player.js";
import { editedAfter } from "./scene.js";

/** @typedef {import("./app.js").App} App */

/** @param {Blob} file @param {{scene: {model: string}, generation: number}} place that it shows @param {string} extension */
function download(file, { scene, generation }, extension) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: `${scene.model}-${generation}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/** It needs no command. @param {import("./history.js").Place} place */
function saveScenario(place) {
  download(new Blob([place.file.replace(/^generations = 0$/m, `generations = ${place.generation}`)]), place, "toml");
}

/** @param {App} app */
export function wireFiles(app) {
  const { player } = app;
  const chooser = field("file");
  const onScreen = () => ({ ...app.place(), scene: player.accepted ?? player.scene, generation: player.shown });
  /** @param {string} format @param {number} zoom */
  const saveFrame = async (format, zoom) => {
    const place = onScreen(); // the run may go on meanwhile
    download(await player.save(format, zoom), place, format);
  };

  on("save-scenario", "click", async () => {
    await player.caughtUp();
    saveScenario(onScreen());
    app.markSaved();
    if (editedAfter(player.scene, player.shown)) {
      say(`The file stops at generation ${player.shown}. What you did later is in it, and shows if you run on.`);
    }
  });
  on("save-png", "click", () => saveFrame("png", Number(field("png-size").value)));
  on("save-rle", "click", () => saveFrame("rle", 0));
  element("open").addEventListener("click", () => chooser.click());
  on("file", "change", async () => {
    const file = chooser.files?.[0];
    chooser.value = ""; // so that the same file can be opened again
    if (!file) return;
    const notice = `Opening ${file.name}…`;
    say(notice);
    const opened = await (await post(`open?name=${encodeURIComponent(file.name)}`, file)).json();
    unsay(notice);
    app.act(() => app.open(opened));
  });
}

/** Once the command has ended, a reload would lose all. So every model's board can be saved, and leaving asks first. @param {App} app */
export function offerToSave(app) {
  const unsaved = new Map(app.unsavedElsewhere());
  for (const [name, place] of unsaved) {
    const button = Object.assign(document.createElement("button"), { textContent: `Save the ${name} board`, id: `save-${name}` });
    button.addEventListener("click", () => {
      saveScenario(place);
      unsaved.delete(name);
    });
    element("save-scenario").after(button);
  }
  const canSave = !element("save-scenario").hidden;
  addEventListener("beforeunload", (event) => {
    if ((canSave && app.unsaved) || unsaved.size > 0) event.preventDefault();
  });
  return canSave || unsaved.size > 0;
}

/** Handles an event, and shows why if the command refuses. @param {string} id @param {string} event @param {() => Promise<void>} handle */
function on(id, event, handle) {
  element(id).addEventListener(event, () => handle().catch((error) => say(error instanceof Refusal ? error.message : `That failed: ${error.message}`)));
}
