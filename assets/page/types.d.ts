// What the page's scripts and the program say to each other. src/browser/messages.rs says what each means.

type PageEvent =
  | { type: "start"; content: unknown; saved: Files; kept: Files; tools: boolean; mac: boolean }
  | { type: "frame"; sound_frames: number }
  | { type: "key_down"; code: string; text: string; repeat: boolean; ctrl: boolean; alt: boolean; logo: boolean }
  | { type: "key_up"; code: string }
  | { type: "paste"; text: string }
  | { type: "button"; name: string; down: boolean }
  | { type: "pointer"; x: number; y: number }
  | { type: "wheel"; notches: number }
  | { type: "pad_button" | "pad_axis"; pad: number; index: number; value: number }
  | { type: "pad_gone"; pad: number }
  | { type: "resized"; width: number; height: number; ratio: number }
  | { type: "focus" | "fullscreen" | "touched"; on: boolean }
  | { type: "stored"; path: string; text: string }
  | { type: "list_files"; content: Content }
  | { type: "edited"; files: [folder: number, path: string, text: string][] }
  | { type: "trouble"; message: string }
  | { type: "received"; base64: string }
  | { type: "closing" | "storage_refused" | "connected" | "disconnected" };

type PageCommand =
  | { type: "title" | "log" | "fail"; text: string }
  | { type: "fullscreen" | "cursor" | "keep_awake" | "take_text"; on: boolean }
  | { type: "view"; size: [number, number] }
  | { type: "icon" | "sound" | "send"; bytes: Span }
  | {
      type: "paint";
      bytes: Span;
      width: number;
      height: number;
      changes: [number, number, number, number][];
      spare: [number, number];
      pixel_art: boolean;
    }
  | { type: "touch"; controls: TouchControls }
  | { type: "store"; path: string; text: string }
  | { type: "keep"; path: string; offset: number; bytes: Span }
  | { type: "forget"; path: string }
  | { type: "claim"; name: string }
  | { type: "download"; name: string; bytes: Span }
  | { type: "file"; folder: number; path: string; label: string; bytes: Span }
  | { type: "mistake"; label: string; line: number | null; message: string; hint: string | null; is_warning: boolean }
  | { type: "edit_line"; folder: number; path: string; line: number }
  | { type: "pass_key" | "connect" | "disconnect" };

type Files = [path: string, content: string][];

type Span = [address: number, length: number];

interface TouchControls {
  stick: [left: string | null, right: string | null, up: string | null, down: string | null];
  buttons: [label: string, key: string][];
  escape: string | null;
}

/** The WebAssembly program, as Emscripten wraps it. */
interface Program {
  HEAPU8: Uint8Array<ArrayBuffer>;
  stringToNewUTF8(text: string): number;
  UTF8ToString(address: number): string;
  _free(address: number): void;
  _flyers_send(event: number, age: number): number;
}

declare function startProgram(options: { wasmBinary: ArrayBuffer }): Promise<Program>;

interface Navigator {
  audioSession?: { type: string };
}

interface Window {
  "xz-decompress": { XzReadableStream: new (packed: ReadableStream) => ReadableStream };
}
