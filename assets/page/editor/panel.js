// The panel beside the game: its buttons, and which of the list of files and the code it shows.

import { Code } from "./code.js";
import { ask, button, make, root } from "./dom.js";
import { FileList } from "./files.js";
import { folderOf, idOf, pathOf } from "./game.js";
import { divider, makeRoom } from "./layout.js";
import { keepVisit, leaveLink, share } from "./sharing.js";
import { statusOf } from "./status.js";
import { touchKeys } from "./touch_keys.js";
/** @import { Reloader } from "./reloader.js" */

/** A field that takes the focus on a touch screen brings up the keyboard, so there it waits for a tap. */
const hasMouse = () => matchMedia("(pointer: fine)").matches;

/** @param {string[]} names The places of keys, which are pressed in the game one after another. */
function press(...names) {
  for (const name of names) for (const down of [true, false]) send({ type: "button", name, down });
}

export class Panel {
  opener = button("Edit", () => this.open(), { id: "edit" });
  chooser = button("", () => this.listFiles(this.files.element.hidden === true), { className: "chooser" });
  undoer = button("", () => this.revert());
  status = make("div", { className: "status", role: "status" });
  live = make("input", { type: "checkbox", checked: true, onchange: () => this.setLive() });
  reloadButton = button("Reload", () => this.reloader.reload(), { title: "Ctrl+S", hidden: true });
  /** It is called after the panel has closed. */
  onClose = () => {};

  /**
   * @param {Reloader} reloader
   * @param {boolean} isVisit Whether the changes came with a link.
   */
  constructor(reloader, isVisit) {
    this.reloader = reloader;
    this.changes = reloader.changes;
    this.code = new Code(this.changes);
    this.files = new FileList(this.changes, (id, line) => this.show(id, line));
    const tools = [
      button("Loop", () => press("F3", "Backslash", "BracketRight"), {
        title: "Plays the last three seconds round and round",
      }),
      button("Timeline", () => (press("F2"), this.giveKeysToGame()), {
        title: "Freezes the game, or lets it go on (F2)",
      }),
      button("Restart", () => (press("F5"), this.giveKeysToGame()), { title: "F5" }),
      this.reloadButton,
      make("label", { title: "Reloads each change when you stop typing" }, this.live, "Live"),
    ];
    const visit = [
      make("p", {}, "These changes came with a link."),
      button("Keep", () => keepVisit(this.changes)),
      button("Leave", leaveLink),
    ];
    const actions = [
      button("Share", () => share(this.changes)),
      button("Play", () => this.close(), { className: "main", title: "Closes the editor" }),
    ];
    this.element = make(
      "section",
      {
        className: "panel",
        hidden: true,
        tabIndex: -1,
        ariaLabel: "Editor",
        onkeydown: (event) => this.answerKey(event),
      },
      divider(),
      make("header", {}, this.chooser, this.undoer, ...actions),
      make("div", { className: "visit", hidden: !isVisit }, ...visit),
      make("div", { className: "work" }, this.code.view.dom, this.files.element),
      make("footer", {}, this.status, make("div", { className: "tools" }, ...tools)),
      touchKeys(this.code.view),
    );
    root.append(this.element);
    document.body.addEventListener("pointerdown", () => this.giveKeysToGame(), true);
    this.changes.listeners.push(() => this.refresh());
    reloader.isChoosing = () => this.code.isCompleting();
    reloader.onNews = () => (this.code.mark(reloader.mistakes), this.refresh());
    this.refresh();
  }

  /** Opens at an error if there is one, else where it was, else at a changed file, and else at the list of files. */
  open() {
    const error = this.reloader.mistakes.find(({ id, isWarning }) => id && !isWarning);
    const [changed] = [...this.changes.texts.keys()].sort();
    const id = error?.id ?? (this.code.id || changed);
    this.show(id ?? this.gameFile(), error?.line);
    if (!id) this.listFiles(true);
  }

  close() {
    this.giveKeysToGame();
    this.element.hidden = true;
    makeRoom(false);
    this.onClose();
  }

  /**
   * @param {string} id
   * @param {number} [line]
   */
  show(id, line) {
    this.element.hidden = false;
    makeRoom(true);
    this.code.show(id, line);
    this.code.mark(this.reloader.mistakes);
    this.listFiles(false);
  }

  /** @param {boolean} isListed */
  listFiles(isListed) {
    this.files.element.hidden = !isListed;
    this.chooser.ariaExpanded = String(isListed);
    this.files.filter.value = "";
    if (isListed) this.files.fill();
    (!hasMouse() ? this.element : isListed ? this.files.filter : this.code.view).focus();
    this.refresh();
  }

  gameFile() {
    return this.changes.ids().find((id) => /^0\/game\.lua$/i.test(id)) ?? this.changes.ids()[0];
  }

  giveKeysToGame() {
    if (!root.contains(document.activeElement)) return;
    this.reloader.reload();
    /** @type {HTMLElement} */ (document.activeElement).blur();
  }

  setLive() {
    this.reloadButton.hidden = this.reloader.isLive = this.live.checked;
    this.reloader.reloadSoon();
    this.refresh();
  }

  /** @param {KeyboardEvent} event */
  answerKey(event) {
    const chord = (event.ctrlKey || event.metaKey) && !event.altKey ? event.key.toLowerCase() : "";
    if (event.defaultPrevented || event.isComposing) return;
    if (chord === "s") this.reloader.reload();
    else if (chord === "p") this.listFiles(true);
    else if (event.key === "Escape" && !this.files.element.hidden) this.listFiles(false);
    else if (chord === "enter" || event.key === "Escape") this.giveKeysToGame();
    else return;
    event.preventDefault();
  }

  /** Undoes the changes to the open file, deletes it if it is new, or copies it if it comes with Flyers. */
  async revert() {
    const { changes, code } = this;
    const [id, name] = [code.id, changes.game.nameOf(code.id)];
    if (folderOf(id) < 0) {
      // The game's own files look for a module only in their own folder and beneath it.
      const copy = idOf(pathOf(id).startsWith("lib/") ? 0 : changes.game.top, pathOf(id));
      if (changes.textOf(copy) === undefined && changes.game.canChange(copy)) changes.set(copy, changes.textOf(id));
      return this.show(changes.textOf(copy) === undefined ? id : copy);
    }
    const verb = changes.game.files.has(id) ? "Revert" : "Delete";
    const loss =
      verb === "Revert" ? "It goes back to how the game has it." : "It is not part of the game, and will be gone.";
    if ((await ask(`${verb} ${name}?`, [loss], [verb, "Cancel"])) !== verb) return;
    changes.set(id, undefined);
    this.reloader.reload();
    this.show(verb === "Revert" ? id : this.gameFile());
  }

  refresh() {
    const { changes, code } = this;
    this.opener.classList.toggle("changed", changes.texts.size > 0);
    if (!code.id) return;
    const [isShared, isChanged] = [folderOf(code.id) < 0, changes.texts.has(code.id)];
    this.chooser.replaceChildren(make("code", { className: isChanged ? "changed" : "" }, changes.game.nameOf(code.id)));
    this.undoer.textContent = isShared ? "Copy to change" : changes.game.files.has(code.id) ? "Revert" : "Delete";
    this.undoer.hidden = !isShared && !isChanged;
    this.status.replaceChildren(...statusOf(this.reloader, code.id, (id, line) => this.show(id, line)));
  }
}
