// What the page's scripts and its editor know of each other. A page has the editor only if it was made with --editor.

/** What a page holds besides the player. src/disk/page.rs writes it. */
interface Content {
  game: GameIdentity | null;
}

/** The name of each folder, and what is known of those that do not come with Flyers. */
interface GameIdentity {
  names: string[];
  folders: ({ id: string | null; placed_name: string } | null)[];
}

interface Editor {
  /** Whether the game has the changes of a link, and so must leave the visitor's recordings alone. */
  isVisit: boolean;
  /** What the game starts with, out of the files in the browser's storage. */
  savesFrom(stored: Files): Files;
  /** Whether typing goes to it, and not to the game. */
  hasFocus(): boolean;
  /** Sees each command first, and says whether the page must leave it undone. */
  obey(command: PageCommand): boolean;
}

interface Window {
  /** Asks about any link in the address, and hands the program the changes. The game is started afterwards. */
  openEditor(content: Content): Promise<Editor>;
}
