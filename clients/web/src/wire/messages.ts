/** What the server sends, as docs/protocol.md has it. */
import type { Scene, ScenePatch, Text } from "../scene/types";
import type { LobbyMessage, OptionValue, OptionValues, Outcome } from "./lobby";

export const PROTOCOL = 1;

export interface Option {
  name: string;
  default: OptionValue;
  choices?: OptionValue[];
  least?: number;
  most?: number;
  levels?: boolean;
}

export interface GameInfo {
  id: string;
  title: string;
  blurb: string;
  keywords?: string;
  category: string;
  minutes: number;
  seats: [least: number, most: number];
  aliases: Record<string, OptionValues>;
  options: Option[];
  bots: string[];
  room?: boolean;
  move_seconds?: number;
  open_picks?: boolean;
}

export interface GameTexts {
  texts: Record<string, string>;
  rules_html?: string;
  assets?: Record<string, string>;
}

/** A game in mid-play, with the events that have just led there. */
export interface Preview extends Scene {
  events?: Text[];
}

export interface SeatInfo {
  nick: string;
  bot?: string;
  online?: boolean;
  gone?: boolean;
  vacant?: boolean;
  wins?: number;
}

export interface TableInfo {
  id: string;
  game: string;
  options: OptionValues;
  phase: "open" | "playing" | "over" | "stopped" | "set_aside";
  host: string;
  hosting?: boolean;
  seats: SeatInfo[];
  seat?: number;
  players?: SeatInfo[];
  watchers?: number;
  spectators?: string[];
  invited?: string[];
  matches?: number;
  access?: "open" | "link" | "invitation";
  on_leave?: "forfeit" | "bot" | "hold";
  seconds?: number;
  bank?: number;
  increment?: number;
  paused?: boolean;
  rated?: boolean;
  /** The viewer may pause, close or clear a table whose host is barred from that. */
  presiding?: boolean;
  /** Why a lone player's match will not be on the leaderboard. */
  unranked?: Text;
  /** The match was broken off before each seat had moved. */
  aborted?: boolean;
  draw_offers?: number[];
  /** Nothing is at stake, so hints and take-backs are allowed. */
  assists?: boolean;
  undo_by?: number;
  undo_agreed?: number[];
  daily?: boolean;
  /** A table between peers, which is all that its server has. */
  peer?: { lines: Text[]; notice?: Text };
}

export type Part =
  | string
  | { is: "choose"; tokens: string[]; least?: number; most?: number }
  | { is: "word"; least?: number; most?: number };
export type Offer = string | { parts: Part[] };

export interface State {
  type: "state";
  id?: string;
  reset?: boolean;
  seat?: number;
  prompt?: number;
  now?: number;
  on_turn?: number[];
  deadlines?: number[];
  banks?: number[];
  tick?: number;
  offers?: Offer[];
  notes?: Offer[];
  steps?: { scene: ScenePatch; ms: number }[];
  scene?: ScenePatch;
  events?: Text[];
  flashes?: Text[];
  can_undo?: boolean;
  history?: [seat: number, move: string][];
  outcome?: Outcome;
}

export type Message =
  | State
  | LobbyMessage
  | { type: "picked"; id?: undefined; tokens?: string[] }
  | { type: "table"; id?: undefined; table?: TableInfo }
  | { type: "ok"; id?: number | string; result?: unknown }
  | { type: "error"; id?: number | string; code: string; reason: Text; game?: string };
