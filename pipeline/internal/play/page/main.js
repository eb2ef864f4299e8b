// Starts the page once the command has greeted it, and ends it when the command ends.

import { App } from "./app.js";
import { wireControls } from "./controls.js";
import { fields } from "./dom.js";
import { offerToSave, wireFiles } from "./files.js";
import { sayAtLast } from "./message.js";

const line = new EventSource("session");
/** @type {App | undefined} */
let app;
/** @param {string} why */
function end(why) {
  line.close();
  app?.run(false);
  for (const part of fields("aside > :not(#saving), #saving [data-needs-command], #transport, #board, #zoom, #history")) part.inert = true;
  sayAtLast(why);
}

line.addEventListener("message", (event) => {
  const { session, presets, refusal } = JSON.parse(event.data);
  if (refusal) {
    end(refusal);
    return;
  }
  app = new App(session, presets);
  wireControls(app);
  wireFiles(app);
});
line.addEventListener("error", () => {
  const advice = app && offerToSave(app) ? " You can still save the scenario, and open it with batch play." : "";
  end("The command has ended." + advice);
});
// A page that the browser has kept for its Back button has lost its session.
addEventListener("pageshow", (event) => {
  if (event.persisted) location.reload();
});
