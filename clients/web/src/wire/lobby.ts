/** What the server sends about rooms, accounts and past matches, as docs/protocol.md has it. */
import type { ScenePatch, Text, Words } from "../scene/types";
import type { OptionValues, Outcome } from "./messages";

export interface About {
  needs_invitation?: boolean;
  no_guests?: boolean;
  no_spectators?: boolean;
  imprint?: string;
  privacy?: string;
}

export interface Credentials {
  nick?: string;
  token?: string;
  password?: string;
  register?: boolean;
  reset?: string;
  invitation?: string;
}

export interface Me {
  nick: string;
  role: "player" | "organiser" | "operator";
  registered?: boolean;
  ignored?: string[];
}

export interface Room {
  name: string;
  size: number;
  closed?: boolean;
  superuser?: string;
  people?: string[];
  game?: string;
}

export interface Line {
  /** A `refusal` is the page's own line, for a typed command that failed. */
  kind: "room" | "table" | "private" | "notice" | "game" | "refusal";
  text: Words;
  number: string;
  at?: number;
  nick?: string;
  to?: string;
  room?: string;
  game?: string;
  players?: string[];
}

export interface Invitation {
  table: string;
  game: string;
  host: string;
}

export type Farewell = "kicked" | "banned" | "revoked" | "deleted";

export type LobbyMessage = { id?: undefined } & (
  | ({ type: "me" } & Me)
  | ({ type: "line" } & Line)
  | { type: "room"; room?: Room }
  | { type: "invitation"; invitation?: Invitation }
  | { type: "goodbye"; code: Farewell }
);

export interface Device {
  id: string;
  created: number;
  current?: boolean;
}

export interface Standing {
  nick: string;
  value: number;
  place: number;
  matches?: number;
}

export interface Leaderboard {
  name: string;
  title: Text;
  unit: "rating" | "ms" | "points";
  top: Standing[];
  own?: Standing;
}

export interface PastMatch {
  id: number;
  game: string;
  options: OptionValues;
  players: string[];
  seat: number;
  ended: number;
  outcome: Outcome;
}

export interface Replay {
  match: PastMatch;
  frames: { scene: ScenePatch; at?: number; on_turn?: number[]; events?: Text[]; tick?: number }[];
}
