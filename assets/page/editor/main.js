// The editor of a page. .ci/editor makes one script of these modules, which the page runs only if it carries it.

import { Changes } from "./changes.js";
import { make, root } from "./dom.js";
import STYLE from "./editor.css";
import { BENEATH, Game, idOf } from "./game.js";
import { LINK_START } from "./link.js";
import { Panel } from "./panel.js";
import { Reloader } from "./reloader.js";
import { NoSaves, OwnSaves } from "./saves.js";
import { visitLink } from "./sharing.js";

/** @param {Content} content */
function readGame(content) {
  const game = new Game(/** @type {GameIdentity} */ (content.game));
  for (const command of send({ type: "list_files", content })) {
    if (command.type !== "file") continue;
    game.add(idOf(command.folder - BENEATH, command.path), command.label, new Uint8Array(bytesAt(command.bytes)));
  }
  return game;
}

window.openEditor = async (content) => {
  document.head.append(make("style", {}, STYLE));
  document.documentElement.append(root);
  // A link that is pasted over the address of this page does not load it again.
  addEventListener("hashchange", ({ oldURL, newURL }) => (oldURL + newURL).includes(LINK_START) && location.reload());

  const game = readGame(content);
  const visit = await visitLink(game);
  const changes = visit ?? Changes.own(game);
  const saves = visit ? new NoSaves() : new OwnSaves(changes);
  const reloader = new Reloader(changes);
  const panel = new Panel(reloader, Boolean(visit));

  element("fullscreen").before(panel.opener);
  layOut();
  // While the focus moves, the document does not yet say where to.
  for (const type of ["focusin", "focusout"]) root.addEventListener(type, () => setTimeout(sendFocus));
  addEventListener("beforeunload", (event) => changes.unkept.size && event.preventDefault());
  // With every change undone, a fresh start returns the game to its own saves.
  panel.onClose = () => !visit && saves.areApart && !changes.texts.size && location.reload();

  return {
    isVisit: Boolean(visit),
    savesFrom: (stored) => saves.startingWith(stored),
    hasFocus: () => root.contains(document.activeElement),
    obey(command) {
      if (command.type === "mistake") reloader.note(command);
      if (command.type === "edit_line")
        setTimeout(() => panel.show(idOf(command.folder - BENEATH, command.path), command.line));
      return saves.obey(command);
    },
  };
};
