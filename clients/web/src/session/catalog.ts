import { settings } from "../settings";
import { adoptTexts, pageTexts } from "../texts/page";
import { Phrasebook } from "../texts/phrasebook";
import type { Connection, Fields, RequestType } from "../wire/connection";
import type { GamePreview, Results, TableInfo } from "../wire/messages";

/** What is read from a server once and kept. Each is undefined until it has come, and null if there is none. */
export class Catalog {
  private answers = new Map<string, unknown>();
  private previewing?: string;
  private worded = false;

  constructor(
    private connection: Connection,
    private changed: () => void,
  ) {}

  games = () => this.cached("games", { language: settings.language });
  texts = (game?: string) => this.cached("texts", { language: settings.language, game });
  /** The first texts have come, so the page will not show one language and then another. */
  hasWords = (): boolean => {
    this.worded = this.texts() !== undefined || this.worded;
    return this.worded;
  };
  about = () => this.cached("about", {});
  /** The old answer stays until the new one has come. */
  refreshAbout = () => void this.fetch("about", {});
  game = (id: string) => this.games()?.find((game) => game.id === id);
  title = (id: string) => this.game(id)?.title ?? id;

  hasFreeSeat = ({ game, phase, seats, invited = [] }: TableInfo): boolean =>
    phase !== "playing" && seats.length + invited.length < (this.game(game)?.seats[1] ?? 0);

  /** One at a time: the server answers in order, and a click must not wait behind a page of pictures. */
  preview(game: string): GamePreview | null | undefined {
    const asked = this.answers.has(JSON.stringify(["preview", { game }]));
    if (!asked && this.previewing && this.preview(this.previewing) === undefined) return undefined;
    if (!asked) this.previewing = game;
    return this.cached("preview", { game });
  }

  phrasebook(game?: string, nicks?: string[]): Phrasebook {
    const own = (game && this.texts(game)?.texts) || {};
    return new Phrasebook([own, this.texts()?.texts ?? {}, ...pageTexts()], nicks);
  }

  private cached<Type extends RequestType>(
    type: Type,
    fields: Fields<Type>,
  ): Results[Type] | null | undefined {
    const key = JSON.stringify([type, fields]);
    if (!this.answers.has(key)) {
      this.answers.set(key, undefined);
      void this.fetch(type, fields);
    }
    return this.answers.get(key) as Results[Type] | null | undefined;
  }

  private async fetch<Type extends RequestType>(type: Type, fields: Fields<Type>): Promise<void> {
    const result = await this.connection.read(type, fields).catch(() => null);
    this.answers.set(JSON.stringify([type, fields]), result ?? null);
    const { language, game } = fields as Fields<"texts">;
    if (type === "texts" && language && !game && result) adoptTexts(language, result as Results["texts"]);
    this.changed();
  }
}
