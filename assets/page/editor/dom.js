// Builds elements and dialogs. Text is only ever added as text.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 */
export function make(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Partial<HTMLButtonElement>} properties
 */
export const button = (label, onclick, properties = {}) =>
  make("button", { type: "button", onclick, ...properties }, label);

/** Holds all that the editor shows. It stands beside the body, which holds the game and shrinks to make room. */
export const root = make("div", { id: "editor" });

// The game listens on the window, and so hears none of these.
for (const type of ["keydown", "keyup", "paste", "contextmenu", "wheel", "pointermove", "pointerdown", "click"]) {
  root.addEventListener(type, (event) => event.stopPropagation());
}

/**
 * Shows a dialog until one of its `answers` is chosen. The first is the usual one, and Esc gives the last.
 * @param {string} title
 * @param {(Node | string)[]} parts A string is a paragraph.
 * @param {string[]} answers
 * @returns {Promise<string>}
 */
export function ask(title, parts, answers) {
  const buttons = answers.map((value) => make("button", { value }, value));
  buttons[0].classList.toggle("main", answers.length > 1);
  // A field takes the focus if there is one. Otherwise Enter must agree to nothing.
  buttons[buttons.length - 1].autofocus = true;
  buttons[buttons.length - 1].formNoValidate = true;
  const content = make("div", {}, ...parts.map((part) => (typeof part === "string" ? make("p", {}, part) : part)));
  const form = make("form", { method: "dialog" }, make("h2", {}, title), content, make("footer", {}, ...buttons));
  const dialog = root.appendChild(make("dialog", { ariaLabel: title }, form));
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.onclose = () => {
      dialog.remove();
      resolve(dialog.returnValue || answers[answers.length - 1]);
    };
  });
}
