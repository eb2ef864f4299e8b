// Opening and saving files.

import { element, field, say } from "./dom.js";
import { post, Refusal } from "./player.js";
import { editedAfter } from "./scene.js";

/** @typedef {import("./app.js").App} App */

/** @param {App} app */
export function wireFiles(app) {
  const { player } = app;
  const chooser = field("file");
  /** @param {Blob} file @param {string} extension */
  const download = (file, extension) => {
    const href = URL.createObjectURL(file);
    Object.assign(document.createElement("a"), { href, download: `${player.scene.model}-${player.shown}.${extension}` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  };

  on("save-scenario", "click", async () => {
    download(await player.scenario(), "toml");
    if (editedAfter(player.scene, player.shown)) {
      say(`The file stops at generation ${player.shown}. What you did later is in it, and shows if you run on.`);
    }
  });
  on("save-png", "click", async () => download(await player.save("png", Number(field("png-size").value)), "png"));
  on("save-rle", "click", async () => download(await player.save("rle", 0), "rle"));
  element("open").addEventListener("click", () => chooser.click());
  on("file", "change", async () => {
    const file = chooser.files?.[0];
    chooser.value = ""; // so that the same file can be opened again
    if (!file) return;
    say(`Opening ${file.name}…`);
    app.open(await (await post(`open?name=${encodeURIComponent(file.name)}`, file)).json());
  });
}

/** Handles an event, and shows why if the command refuses. @param {string} id @param {string} event @param {() => Promise<void>} handle */
function on(id, event, handle) {
  element(id).addEventListener(event, () => handle().catch((error) => say(error instanceof Refusal ? error.message : `That failed: ${error.message}`)));
}
