/** Runs one Python program on Pyodide. core/spieltisch/engine/worker.py is its other half. */
import type { PyodideAPI } from "pyodide";
import { keepBytecode, readBytecode } from "./bytecode";
import { Files } from "./files";
import type { Launch, News } from "./program";
import { startPyodide } from "./pyodide";
import { type Change, type Entry, Storage } from "./storage";

/** By then the first game is loaded, and its table is shown. */
const SETTLE_MS = 1000;

const STEPS = 10;

const post = (news: News) => postMessage(news);

/** What Python may ask of the browser. */
class Services {
  private storage: Storage;
  private downloads = new Map<string, Promise<Uint8Array<ArrayBuffer>>>();
  private installed = new Set<string>();
  private bytes = { wanted: 0, come: 0 };
  private pyodide?: PyodideAPI;
  private running = false;

  constructor(private files: Files) {
    this.storage = new Storage(files.base);
  }

  send = (frame: Uint8Array) => post(frame);
  read = (prefix: string) => this.storage.read(prefix);
  write = (changes: Change[], expected: Entry[]) => this.storage.write(changes, expected);

  /** Gives the plugins that are to be imported for it. */
  loadGame = async (game: string): Promise<string[][]> => {
    await this.install(this.archivesOf(game));
    return this.files.index.games[game]?.plugins ?? [];
  };

  puzzles = async (kind: string): Promise<Uint8Array> => {
    const { places, sizes } = this.files.index;
    const name = `packs/${kind}.jsonl`;
    return name in sizes ? this.download(places.ours + name) : new Uint8Array();
  };

  async start({ program, game }: Launch): Promise<(frame: Uint8Array) => void> {
    const { base, index } = this.files;
    const { runtime, workers, ours } = index.places;
    const { archives, module } = index.programs[program];
    const wheels = index.runtime.filter((name) => name.endsWith(".whl")).map((name) => runtime + name);
    const needed = [...wheels, ...archives.map((name) => `${ours}${name}.zip`)];
    const bytecode = await readBytecode(this.storage, index);
    const [pyodide, script] = await Promise.all([
      startPyodide(base + runtime, (name) => this.download(runtime + name), bytecode?.library),
      `${program}.js` in index.sizes ? import(`${base}${workers}${program}.js`) : undefined,
      ...[...needed, ...this.archivesOf(game)].map((path) => this.download(path)),
    ]);
    this.pyodide = pyodide;
    await this.install(needed);
    if (bytecode) this.unpack(bytecode.packages);
    await script?.default(pyodide);
    const receive = pyodide.pyimport("spieltisch.engine.worker").start_program(module, this);
    this.running = true;
    post({});
    // Without it, the next start is only slower.
    if (!bytecode)
      setTimeout(() => keepBytecode(this.storage, index, pyodide).catch(console.warn), SETTLE_MS);
    return receive;
  }

  /** In steps, as the page is drawn anew for each. */
  private get share(): number {
    return Math.floor((STEPS * this.bytes.come) / this.bytes.wanted) / STEPS;
  }

  private archivesOf(game = ""): string[] {
    const { games, places } = this.files.index;
    return (games[game]?.archives ?? []).map((name) => `${places.ours}${name}.zip`);
  }

  private async install(paths: string[]): Promise<void> {
    const missing = paths.filter((path) => !this.installed.has(path));
    for (const archive of await Promise.all(missing.map((path) => this.download(path)))) this.unpack(archive);
    for (const path of missing) this.installed.add(path);
  }

  private unpack(archive: Uint8Array): void {
    const pyodide = this.pyodide as PyodideAPI;
    pyodide.unpackArchive(archive, "zip", { extractDir: pyodide.pyimport("site").getsitepackages()[0] });
  }

  private download(path: string): Promise<Uint8Array<ArrayBuffer>> {
    let download = this.downloads.get(path);
    if (!download) {
      this.bytes.wanted += this.files.index.sizes[path.split("/").slice(2).join("/")];
      download = this.files.read(path, (count) => {
        const before = this.share;
        this.bytes.come += count;
        if (!this.running && this.share > before) post({ loading: this.share });
      });
      this.downloads.set(path, download);
      download.catch(() => this.downloads.delete(path));
    }
    return download;
  }
}

self.onmessage = async ({ data: launch }: MessageEvent<Launch>) => {
  const waiting: Uint8Array[] = [];
  self.onmessage = ({ data }) => waiting.push(data);
  try {
    const receive = await new Services(new Files(launch.base, launch.index)).start(launch);
    self.onmessage = ({ data }) => receive(data);
    for (const frame of waiting) receive(frame);
  } catch (error) {
    post({ failed: String(error) });
  }
};
