// Starts the program, gives it a turn in every frame, and carries out its commands.
"use strict";

const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d", { alpha: false }));

/** @type {Promise<WakeLockSentinel | void> | undefined} */
let wakeLock;
let keepsAwake = false;

/** @param {PageCommand} command */
function obey(command) {
  if (editor?.obey(command)) return;
  switch (command.type) {
    case "paint": {
      const { bytes, width, height, changes, spare, pixel_art } = command;
      if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
      const picture = new ImageData(bytesAt(bytes), width, height);
      for (const box of changes) pen.putImageData(picture, 0, 0, ...box);
      canvas.style.padding = `0 ${spare[0] / pixelRatio()}px ${spare[1] / pixelRatio()}px 0`;
      if (pixel_art !== showsPixelArt) {
        showsPixelArt = pixel_art;
        requestAnimationFrame(sendSize);
      }
      return;
    }
    case "sound":
      return queueSound(bytesAt(command.bytes));
    case "title":
      document.title = command.text;
      return;
    case "icon":
      return element("icon").setAttribute("href", URL.createObjectURL(new Blob([bytesAt(command.bytes)])));
    case "fullscreen":
      return setFullscreen(command.on);
    case "cursor":
      canvas.style.cursor = command.on ? "" : "none";
      return;
    case "keep_awake":
      keepsAwake = command.on;
      return renewWakeLock();
    case "view":
      viewSize = command.size;
      return layOut();
    case "take_text":
      // The change of focus sends events, which must wait for the commands in hand.
      return queueMicrotask(() => setTakesText(command.on));
    case "touch":
      return setTouchControls(command.controls);
    case "store":
      return storeFile(command.path, command.text);
    case "keep":
      return keepFile(command.path, command.offset, bytesAt(command.bytes));
    case "forget":
      return keepFile(command.path, 0);
    case "claim":
      return claimOnly(command.name);
    case "download": {
      const href = URL.createObjectURL(new Blob([bytesAt(command.bytes)]));
      Object.assign(document.createElement("a"), { href, download: command.name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
      return;
    }
    case "connect":
      return connect();
    case "send":
      return sendToHost(command.bytes);
    case "disconnect":
      return disconnect();
    case "log":
      return console.log("%s", command.text);
    case "fail":
      return fail(command.text);
  }
}

/** A browser takes the lock away when the tab is hidden. Where it is refused, the screen merely blanks as usual. */
function renewWakeLock() {
  wakeLock?.then((lock) => lock?.release());
  wakeLock = keepsAwake && !document.hidden ? navigator.wakeLock?.request().catch(() => {}) : undefined;
}

/** @param {boolean} on */
async function setFullscreen(on) {
  try {
    await (on ? document.documentElement.requestFullscreen() : document.exitFullscreen());
  } catch {
    if (on) complain("this browser refuses fullscreen");
    sendFullscreen();
  }
}

const sendFullscreen = () => send({ type: "fullscreen", on: Boolean(document.fullscreenElement) });

const sendFocus = () =>
  send({ type: "focus", on: !document.hidden && document.hasFocus() && !showsLicences() && !editor?.hasFocus() });

function sendSize() {
  const { width, height } = canvas.getBoundingClientRect();
  const [wide, high] = [width, height].map((side) => Math.max(1, Math.round(side * pixelRatio())));
  send({ type: "resized", width: wide, height: high, ratio: pixelRatio() });
}

/** @param {number} at */
function frame(at) {
  pollGamepads(at);
  send({ type: "frame", sound_frames: soundFramesWanted() }, at);
  if (program) requestAnimationFrame(frame);
}

/** @param {string} text The bytes of an xz file, as .ci/as_text.cjs writes them. */
function fromText(text) {
  const bytes = new Uint8Array(text.length * 2);
  let [length, bits, count] = [0, 0, 0];
  /** @param {number} seven */
  const take = (seven) => {
    [bits, count] = [((bits & 0xff) << 7) | seven, count + 7];
    if (count >= 8) bytes[length++] = bits >> (count -= 8);
  };
  for (let at = 0; at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code > 0x7f) take("\0\t\n\r\x1a\x1b<".charCodeAt((code >> 7) - 1));
    take(code & 0x7f);
  }
  // The last letter may add a byte, and an xz file is whole words.
  return bytes.subarray(0, length - (length % 4));
}

/** @param {HTMLElement} holder */
function unpackFrom(holder) {
  const packed = new Blob([fromText(holder.textContent ?? "")]);
  return new Response(new window["xz-decompress"].XzReadableStream(packed.stream()));
}

/** @param {Content} content */
async function loadEditor(content) {
  const textContent = await unpackFrom(element("editor-script")).text();
  document.head.append(Object.assign(document.createElement("script"), { textContent }));
  editor = await window.openEditor(content);
}

async function start() {
  if (!element("content")) return fail("This is the web player of Flyers. `flyers bundle --web` puts a game in it.");
  const content = JSON.parse(element("content").textContent ?? "");
  const wasmBinary = await unpackFrom(element("program")).arrayBuffer();
  await waitForPlayer();
  program = await startProgram({ wasmBinary });
  if (content.game && element("editor-script")) await loadEditor(content);
  const kept = content.game && !editor?.isVisit ? await keptFiles(content.game.names[0]) : [];
  element("message").textContent = "";
  const [tools, mac] = [location.hash === "#tools", /Mac|iPhone|iPad/.test(navigator.userAgent)];
  send({ type: "start", content, saved: editor?.savesFrom(storedFiles()) ?? storedFiles(), kept, tools, mac });
  send({ type: "touched", on: isTouched });
  if (showsLicences()) sendFocus();
  sendSize();
  requestAnimationFrame(frame);
}

new ResizeObserver(sendSize).observe(canvas);
addEventListener("resize", sendSize);
new ResizeObserver(layOut).observe(stage);
visualViewport?.addEventListener("resize", layOut);
for (const type of ["focus", "blur", "visibilitychange", "hashchange"]) addEventListener(type, sendFocus);
addEventListener("visibilitychange", renewWakeLock);
addEventListener("fullscreenchange", sendFullscreen);
addEventListener("fullscreenchange", layOut);
// A page inside another gets the keyboard only when it asks.
addEventListener("pointerdown", () => window.focus());
addEventListener("pagehide", () => send({ type: "closing" }));
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
element("fullscreen").hidden = !document.fullscreenEnabled;
element("fullscreen").addEventListener("click", () => {
  // Space would press it again.
  element("fullscreen").blur();
  setFullscreen(!document.fullscreenElement);
});

start().catch((error) => fail(`This browser cannot start the game: ${error}`));
