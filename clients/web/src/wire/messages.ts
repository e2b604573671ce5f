// Made by scripts/write-schema from docs/protocol.schema.json. Change the Python types, and run that.

export const PROTOCOL = 1;

/**
 * A row of buttons, fields, clocks and captions.
 *
 * A token that can come next and that no node has gets a button by itself, with the text `token.TOKEN`.
 */
export type Bar = PanelBase & {
  is: "bar";
};
/** A surface on which the game places its nodes. Several stand side by side or one above another. */
export type Board = PanelBase & {
  is: "board";
  width: number;
  height: number;
  surface?: "felt" | "none" | "paper" | "wood";
  title?: Words;
  /** Where room is short, this board is shown small, and grows when tapped. */
  minor?: boolean;
  /** The time that is left for the move stands large above the boards. */
  clock?: boolean;
  /** So many units at the left and at the top hold labels, which stay in view where the board pans. */
  heads?: Point;
  /** What can be clicked is hardly lit, because the light would hide the position. */
  faint?: boolean;
  /** A node that is more units than this from the chosen one begins a new move. */
  reach?: number;
  /** A stroke clicks the node over which it runs longest. */
  strokes?: boolean;
  /** This group slides sideways to the lit node under the pointer, and lifting the finger clicks that. */
  follow?: string;
};
export type Button = NodeBase & {
  is: "button";
  text: Words;
  /** The position of a button that is a switch. */
  on?: boolean;
  /** A question that is shown when it is clicked. Its move then waits to be confirmed. */
  ask?: Words;
};
export type CallKind = "end" | "invitation" | "low_time" | "turn";
/** Words, wrapped to their box. */
export type Caption = NodeBase & {
  is: "text";
  text: Words;
  size?: number;
  align?: "centre" | "left" | "right";
};
/**
 * A card, face down where `face` is None.
 *
 * In the `french` and `bavarian` decks a face is a name such as `HT`, or `X` for a joker. A `plain`
 * card shows its face as text, in its tone. Any other deck is a folder of the game's `assets/` with
 * one picture for each face, and perhaps a `back`.
 */
export type Card = NodeBase & {
  is: "card";
  face?: string;
  deck?: string;
};
/** A field of a sheet. */
export type Cell = NodeBase & {
  is: "cell";
  text?: Words;
};
/** A running time: up from `since` or down to `until`, in the milliseconds of `ctx.now`. */
export type Clock = NodeBase & {
  is: "clock";
  since?: number;
  until?: number;
  /** The moment at which it stands still. */
  stopped?: number;
};
/** A die, under the cup where `value` is None. It tumbles whenever `throw` changes. */
export type Die = NodeBase & {
  is: "die";
  value?: number;
  throw?: number;
};
export type Disc = NodeBase & {
  is: "disc";
  text?: string;
  crown?: boolean;
};
/** Cards that overlap as far as they must to fit the box: across, or down if it is tall and narrow. */
export type Fan = NodeBase & {
  is: "fan";
  cards: Card[];
};
export type Figure =
  "buchholz" | "duplicate" | "ms" | "points" | "score" | "solved" | "sonneborn_berger" | "stage" | "wins";
export type Format = "contest" | "evening" | "knockout" | "round_robin" | "series" | "swiss";
/** The ruling of a board. `holes` is a frame in front of the discs, which show through it. */
export type Grid = NodeBase & {
  is: "grid";
  columns: number;
  rows: number;
  style?: "checker" | "dots" | "holes" | "lines";
  /** Every so many lines, a heavy one. */
  block?: number;
  /** A number for each cell, row by row. A heavy line runs round the cells that share one. */
  regions?: number[];
  /** The same for a dashed line, just within the cells. */
  cages?: number[];
};
/** The viewer's cards, tiles or dice, in the given order, below the boards. */
export type Hand = PanelBase & {
  is: "hand";
  title?: Words;
};
export type Image = NodeBase & {
  is: "image";
  /** A path below the game's `assets/`. */
  asset: string;
  /** A character or two for clients without pictures. */
  alt?: string;
};
/** A field. What is typed follows the node's token, if it has one, as the next token. */
export type Input = NodeBase & {
  is: "input";
  text: Words;
};
export type ListName = "mine" | "rooms" | "seeks" | "tables";
export type Mark = "dim" | "good" | "last" | "raised" | "struck" | "wrong";
/** What a server sends. */
export type Message =
  | Error
  | OpponentFound
  | Goodbye
  | Invited
  | Line
  | Me
  | OwnTableChanged
  | OwnTables
  | Ok
  | Picked
  | RoomChanged
  | RoomList
  | Seeking
  | SeekList
  | State
  | TableChanged
  | TableList
  | TournamentChanged
  | Working;
export type Node =
  | Button
  | Card
  | Cell
  | Clock
  | Die
  | Disc
  | Fan
  | Grid
  | Image
  | Input
  | Path
  | Pile
  | Row
  | Shape
  | Sound
  | Caption
  | Tile;
export type Offer = string | PatternInfo;
export type OptionValue = boolean | number | string;
export type Pace = "daily" | "quick" | "relaxed";
/**
 * The keys of a real-time game: buttons whose token is held while they, or their `key`, are down.
 *
 * Those with an arrow key form a cross, and the others stand beside it. Spectators are shown no pad.
 */
export type Pad = PanelBase & {
  is: "pad";
  /** A swipe over the boards taps the button of that arrow. */
  swipe?: boolean;
};
export type Panel = Bar | Board | Hand | Pad | Seat | Sheet;
export type Part = string | Choose | Word | Phrase;
/** A line through points of the board. With `fill` it is closed. */
export type Path = NodeBase & {
  is: "path";
  points: Point[];
  width?: number;
  fill?: Tone;
  dashed?: boolean;
};
/** A heap of `count` cards, of which `cards` lie on top, the last uppermost. The rest show backs. */
export type Pile = NodeBase & {
  is: "pile";
  count: number;
  cards?: Card[];
  deck?: string;
};
/**
 * @minItems 2
 * @maxItems 2
 */
export type Point = [number, number];
/** What a client sends. */
export type Request =
  | AboutRequest
  | AddBotRequest
  | AddTablesRequest
  | BeginReviewRequest
  | BoardDaysRequest
  | BotAccountsRequest
  | CancelSeekRequest
  | ChangeTournamentRequest
  | ChooseRoleRequest
  | ConfigureRequest
  | CorrectResultRequest
  | CreateBotAccountRequest
  | CreateTournamentRequest
  | DeclineRequest
  | DeleteAccountRequest
  | DeleteBotAccountRequest
  | DeviceLinkRequest
  | DevicesRequest
  | EndRoundRequest
  | EndTournamentRequest
  | EnterBotRequest
  | FollowRequest
  | GamesRequest
  | HandOverTournamentRequest
  | HelloRequest
  | HoldRequest
  | JoinTournamentRequest
  | KeepApartRequest
  | LeaderboardsRequest
  | LeaveRequest
  | LeaveTournamentRequest
  | LockedLevelsRequest
  | LookAwayRequest
  | MatchesRequest
  | MoveRequest
  | MyTablesRequest
  | NotificationsRequest
  | OpenRequest
  | PacksRequest
  | PeekRequest
  | PeekDeviceLinkRequest
  | PickRequest
  | PingRequest
  | PlayOnRequest
  | PlayPackRequest
  | PreviewRequest
  | RecordRequest
  | RematchRequest
  | RemoveBotRequest
  | RenameRequest
  | RenewBotTokenRequest
  | ReplayRequest
  | ResultsRequest
  | ReviewRequest
  | RevokeRequest
  | RevokeBotTokenRequest
  | RoomsRequest
  | SanctionsRequest
  | SayRequest
  | SeekRequest
  | SetPasswordRequest
  | SitRequest
  | StartRequest
  | StartRoundRequest
  | SubscribeRequest
  | SuggestRequest
  | TablesRequest
  | TextsRequest
  | TournamentRequest
  | TournamentCsvRequest
  | TournamentRoundRequest
  | TournamentsRequest
  | UndoRequest
  | UnfollowTournamentRequest
  | UnsubscribeRequest
  | VisibilityRequest
  | WatchRequest;
/** A line of a sheet. Plain words stand for cells that cannot be clicked. */
export type Row = NodeBase & {
  is: "row";
  cells: (Cell | Text | string)[];
  style?: "head" | "plain" | "total";
};
/** What the game adds to a player's name plate. Its nodes are drawn small, in a row. */
export type Seat = PanelBase & {
  is: "seat";
  seat: number;
  tone?: Tone;
  score?: Words;
  text?: Words;
  token?: string;
};
/** A plain figure. An `area` is invisible until it is lit, pointed at or given a tone. */
export type Shape = NodeBase & {
  is: "shape";
  form?:
    | "area"
    | "arrow"
    | "check"
    | "circle"
    | "cross"
    | "diamond"
    | "dot"
    | "flag"
    | "heart"
    | "hexagon"
    | "rect"
    | "ring"
    | "star"
    | "triangle";
};
/** A table of rows, such as a score sheet or a list of clues. */
export type Sheet = PanelBase & {
  is: "sheet";
  title?: Words;
  /** Its head, its latest row and its totals also stand under the table. */
  under?: boolean;
};
/** Plays once when its id appears: tones of (hertz, seconds) in turn, or a file of `assets/`. */
export type Sound = NodeBase & {
  is: "sound";
  tones?: Point[];
  wave?: "noise" | "sawtooth" | "sine" | "square" | "triangle";
  asset?: string;
};
/**
 * A key of the game's `text/*.toml` files, with the values for its placeholders.
 *
 * @minItems 2
 * @maxItems 2
 */
export type Text = [
  string,
  {
    [k: string]: unknown;
  }
];
/** A square with a few characters in its tone: a `flat` cell of a sheet, or a `raised` piece. */
export type Tile = NodeBase & {
  is: "tile";
  text?: string;
  /** Pencil marks: up to nine characters in three rows, or up to 16 in four. A space leaves a gap. */
  small?: string;
  style?: "flat" | "raised";
  fill?: Tone;
  /** Up to three small characters at its top left, such as the number of a clue. */
  corner?: string;
};
export type Tone =
  | "black"
  | "blue"
  | "brown"
  | "green"
  | "grey"
  | "ink"
  | "orange"
  | "paper"
  | "pen"
  | "pencil"
  | "pink"
  | "purple"
  | "red"
  | "teal"
  | "white"
  | "yellow";
export type TournamentPhase = "break" | "open" | "over" | "playing" | "seating";
export type Words = Text | string;

export interface AboutRequest {
  type: "about";
  id?: number | string | null;
}
export interface AboutServer {
  needs_invitation?: boolean;
  no_guests?: boolean;
  no_spectators?: boolean;
  imprint?: string;
  privacy?: string;
  /** Nobody else may set up a tournament. */
  organisers_only?: boolean;
}
export interface AddBotRequest {
  type: "add_bot";
  table: string;
  level?: string;
  id?: number | string | null;
}
/** More tables for a club evening, on its terms. They are run with the commands of a table's host. */
export interface AddTablesRequest {
  type: "add_tables";
  tournament: string;
  count?: number;
  id?: number | string | null;
}
/** One that is running or done is left as it is. */
export interface BeginReviewRequest {
  type: "begin_review";
  match: number;
  id?: number | string | null;
}
export interface BoardDaysRequest {
  type: "board_days";
  game: string;
  id?: number | string | null;
}
export interface BotAccount {
  nick: string;
  has_token?: boolean;
  online?: boolean;
}
export interface BotAccountsRequest {
  type: "bot_accounts";
  id?: number | string | null;
}
export interface BotToken {
  nick: string;
  /** The server keeps only its hash, so it is never shown again. */
  token: string;
}
/** What is pushed, as JSON. */
export interface Call {
  /** The same in each attempt to send it. */
  id: number;
  kind: CallKind;
  table: string;
  title: string;
  body: string;
  language: string;
  /** How many tables and invitations wait for the person. */
  waiting: number;
}
export interface CancelSeekRequest {
  type: "cancel_seek";
  /** Without one, the person's seeks for all games end. */
  game?: string | null;
  /** Without one, those at all paces end. */
  pace?: Pace | null;
  id?: number | string | null;
}
/** Once it has begun, only its name, listing, rounds, time limit and break can change. */
export interface ChangeTournamentRequest {
  type: "change_tournament";
  tournament: string;
  terms: Terms;
  id?: number | string | null;
}
/**
 * Between `least` and `most` of these tokens, in any order. One that stands twice can be taken twice.
 *
 * The game receives the chosen tokens in the order in which they stand here, unless `ordered`.
 */
export interface Choose {
  is: "choose";
  tokens: string[];
  least: number;
  most: number;
  ordered: boolean;
}
/** A free role of this name or team for the next match. With neither, any will do. */
export interface ChooseRoleRequest {
  type: "choose_role";
  table: string;
  name?: string;
  team?: string;
  /** The place in `seats` of a bot, for whom the host chooses. */
  seat?: number | null;
  id?: number | string | null;
}
export interface ConfigureRequest {
  type: "configure";
  table: string;
  seconds?: number | null;
  on_leave?: ("bot" | "forfeit" | "hold") | null;
  access?: ("invitation" | "link" | "open") | null;
  bank?: number | null;
  increment?: number;
  lots?: boolean | null;
  start_when_full?: boolean | null;
  id?: number | string | null;
}
/** Put another result in the place of a table's. Everybody sees the note, and what the result was. */
export interface CorrectResultRequest {
  type: "correct_result";
  tournament: string;
  round: number;
  table: number;
  /** By seat. */
  scores: number[];
  note: string;
  /** Without them, the scores decide. */
  ranks?: number[];
  id?: number | string | null;
}
export interface CreateBotAccountRequest {
  type: "create_bot_account";
  name: string;
  id?: number | string | null;
}
/** Its organiser does not play in it, unless they join. */
export interface CreateTournamentRequest {
  type: "create_tournament";
  terms: Terms;
  id?: number | string | null;
}
export interface DeclineRequest {
  type: "decline";
  table: string;
  id?: number | string | null;
}
export interface DeleteAccountRequest {
  type: "delete_account";
  password?: string | null;
  id?: number | string | null;
}
/** The bot gives up every seat. */
export interface DeleteBotAccountRequest {
  type: "delete_bot_account";
  name: string;
  id?: number | string | null;
}
export interface Device {
  id: string;
  created: number;
  current?: boolean;
}
export interface DeviceLink {
  code: string;
  seconds: number;
}
/** A code with which one more device signs in as this guest. */
export interface DeviceLinkRequest {
  type: "device_link";
  id?: number | string | null;
}
export interface DevicesRequest {
  type: "devices";
  id?: number | string | null;
}
/** End the round's matches as they stand. */
export interface EndRoundRequest {
  type: "end_round";
  tournament: string;
  id?: number | string | null;
}
/** Make the standings final. One that has not begun is deleted, and the answer is nothing. */
export interface EndTournamentRequest {
  type: "end_tournament";
  tournament: string;
  id?: number | string | null;
}
/** A bot that plays the whole tournament, and has a place in the standings. */
export interface EnterBotRequest {
  type: "enter_bot";
  tournament: string;
  level?: string;
  id?: number | string | null;
}
export interface Error {
  type: "error";
  code: string;
  reason: Text;
  message: string;
  id?: number | string;
  game?: string;
}
/** Have these lists sent to this connection, now and whenever they change, and no others. */
export interface FollowRequest {
  type: "follow";
  lists?: ListName[];
  id?: number | string | null;
}
export interface GameInfo {
  id: string;
  title: string;
  blurb: string;
  category: string;
  minutes: number;
  /**
   * @minItems 2
   * @maxItems 2
   */
  seats: [number, number];
  aliases: {
    [k: string]: {
      [k: string]: OptionValue;
    };
  };
  options: Option[];
  bots: string[];
  room?: boolean;
  move_seconds?: number;
  open_picks?: boolean;
  /** More words by which a search should find it. */
  keywords?: string;
  /** Being quick counts in it, so it is not suited to a slow table. */
  races?: boolean;
  /** The seconds a move at each pace that suits it. A quick seek gets its bank, if it has one. */
  paces?: {
    [k: string]: number;
  };
  seekable?: boolean;
  /** Browsers can play it as peers. */
  by_link?: boolean;
  bank_seconds?: number;
  bank_increment?: number;
}
/** A scene as seat 0 has it, with the last events that led there. */
export interface GamePreview {
  panels: Panel[];
  status?: Words;
  events?: Text[];
}
export interface GameTexts {
  texts: {
    [k: string]: string;
  };
  rules?: string;
  rules_html?: string;
  assets?: {
    [k: string]: string;
  };
  /** With the shared texts: the name of each language, by its tag. */
  languages?: {
    [k: string]: string;
  };
  /** With the shared texts: those of the browser client, which itself has the English ones. */
  page?: {
    [k: string]: string;
  };
}
export interface GamesRequest {
  type: "games";
  language?: string;
  id?: number | string | null;
}
export interface Goodbye {
  type: "goodbye";
  code: "banned" | "deleted" | "kicked" | "revoked";
}
export interface HandOverTournamentRequest {
  type: "hand_over_tournament";
  tournament: string;
  nick: string;
  id?: number | string | null;
}
export interface HelloRequest {
  type: "hello";
  protocol: number;
  nick?: string | null;
  token?: string | null;
  wants?: "scene" | "sight" | "view";
  language?: string;
  password?: string | null;
  register?: boolean;
  reset?: string | null;
  invitation?: string | null;
  /** The table to look at, or "" for none. Without it, the one at which the person looked last. */
  table?: string | null;
  hidden?: boolean;
  device_link?: string | null;
  id?: number | string | null;
}
export interface HoldRequest {
  type: "hold";
  table: string;
  keys?: string[];
  lease?: number;
  id?: number | string | null;
}
export interface Invitation {
  table: string;
  game: string;
  host: string;
  slow?: boolean;
}
export interface Invited {
  type: "invitation";
  /** The latest. */
  invitation?: Invitation;
  invitations?: Invitation[];
}
/** Who comes late, or comes back, plays from the next round on. */
export interface JoinTournamentRequest {
  type: "join_tournament";
  tournament: string;
  id?: number | string | null;
}
/** In a series or a Swiss, these two share a table only if nothing else is possible. */
export interface KeepApartRequest {
  type: "keep_apart";
  tournament: string;
  /**
   * @minItems 2
   * @maxItems 2
   */
  players: [number, number];
  undo?: boolean;
  id?: number | string | null;
}
export interface Leaderboard {
  name: string;
  title: Text;
  unit: "ms" | "points" | "rating";
  top: Standing[];
  own?: Standing;
}
export interface LeaderboardsRequest {
  type: "leaderboards";
  game: string;
  /** Only the boards of that day's puzzles. */
  day?: string | null;
  id?: number | string | null;
}
export interface LeaveRequest {
  type: "leave";
  table: string;
  id?: number | string | null;
}
/** The results so far stay. A match that is under way is lost. */
export interface LeaveTournamentRequest {
  type: "leave_tournament";
  tournament: string;
  /** Somebody else, whom the organiser takes out. */
  player?: number | null;
  id?: number | string | null;
}
/** A person's words are a plain string, and the server's are a text. */
export interface Line {
  type: "line";
  kind: "game" | "notice" | "private" | "room" | "table" | "team";
  text: Words;
  nick?: string;
  to?: string;
  room?: string;
  game?: string;
  players?: string[];
  at?: number;
  number?: string;
  table?: string;
}
export interface LockedLevelsRequest {
  type: "locked_levels";
  game: string;
  options?: {
    [k: string]: OptionValue;
  };
  id?: number | string | null;
}
/** This connection looks at no table. Every seat is kept. */
export interface LookAwayRequest {
  type: "look_away";
  id?: number | string | null;
}
export interface MatchesRequest {
  type: "matches";
  before?: number | null;
  id?: number | string | null;
}
export interface Me {
  type: "me";
  nick: string;
  role: "operator" | "organiser" | "player";
  registered?: boolean;
  ignored?: string[];
}
/** A move that cost much. */
export interface Mistake {
  /** So many inputs of the record lead to the position in which it was made. */
  inputs: number;
  played: string[];
  /** Like `played`, a move or the steps of one turn. */
  better: string[];
  loss: number;
  unit: "chance" | "evaluation" | "points";
  blunder?: boolean;
}
export interface MoveRequest {
  type: "move";
  table: string;
  prompt: number;
  move: string;
  id?: number | string | null;
}
export interface MyTablesRequest {
  type: "my_tables";
  id?: number | string | null;
}
/** What all nodes have. A node that keeps its id between two scenes glides, also between panels. */
export interface NodeBase {
  id: string;
  x?: number;
  y?: number;
  w?: number;
  h?: number;
  angle?: number;
  tone?: Tone;
  mark?: Mark;
  /** What a screen reader says. A card with a face, a die and a button name themselves. */
  label?: Words;
  /** What a click, a drag from here or a drop here adds to the move. Several tokens are spaced. */
  token?: string;
  /** The whole move that a double tap makes. */
  double?: string;
  /** The whole move that a long press or a right click makes. */
  hold?: string;
  /** The key that clicks this node, as browsers name it: `5`, `n`, `Delete`. Several are spaced. */
  key?: string;
  /** Quick taps on it are all meant, as on a stock. Elsewhere a double tap makes one move. */
  repeat?: boolean;
  /** It only continues a move. With nothing chosen, a click on it is not sent, so no shorthand reads it. */
  target?: boolean;
  /** The nodes of one group are dragged together. */
  group?: string;
  /** The node is there only while the viewer's half-built move begins with these tokens. */
  after?: string;
  /** Where a new node comes from: the id of a node or a panel, or a place on this board. */
  origin?: string | Point;
  /** The places that the node passes on its way from where it was. */
  via?: Point[];
}
/** Something that everybody should know, such as a correction or a no-show. */
export interface NoteInfo {
  at: number;
  text: Text;
}
export interface NotificationSettings {
  /** The server's public key, with which a browser subscribes. */
  key: string;
  device: string;
  /** None if this device has no subscription. */
  kinds?: CallKind[];
}
export interface NotificationsRequest {
  type: "notifications";
  id?: number | string | null;
}
export interface OfferedPack {
  name: string;
  game: string;
  size: number;
  solved?: number;
  /** The number of the first puzzle that the person has not solved, or 0 if there is none. */
  upcoming?: number;
}
export interface Ok {
  type: "ok";
  id?: number | string;
  result?: unknown;
}
export interface OpenRequest {
  type: "open";
  game: string;
  options?: {
    [k: string]: OptionValue;
  };
  seconds?: number | null;
  on_leave?: ("bot" | "forfeit" | "hold") | null;
  access?: "invitation" | "link" | "open";
  sit?: boolean;
  bank?: number;
  increment?: number;
  /** Draw lots for the seats of the first match. */
  lots?: boolean;
  start_when_full?: boolean;
  id?: number | string | null;
}
export interface OpponentFound {
  type: "found";
  table: string;
  game: string;
  seek: SeekInfo;
}
/** One option, as forms and docs need it. It has choices, bounds or a length, or else is a switch. */
export interface Option {
  name: string;
  default: OptionValue;
  choices?: (number | string)[];
  least?: number;
  most?: number;
  /** The number counts levels from 1, and 0 asks for the player's next one. */
  levels?: boolean;
  longest?: number;
  file?: boolean;
}
/**
 * Ranks and scores by seat. Rank 1 is best, and seats that tie share a rank.
 *
 * A seat that plays alone has rank 1 if it won and rank 2 if it did not.
 */
export interface Outcome {
  ranks: number[];
  scores: number[];
  reason?: Text;
}
export interface OwnTableChanged {
  type: "my_table";
  table_id: string;
  /** None once the person has no seat there. */
  table?: TableInfo;
}
export interface OwnTables {
  type: "my_tables";
  tables?: TableInfo[];
}
/** Which puzzle of an offered pack a table is at. */
export interface PackInfo {
  name: string;
  number: number;
  size: number;
  /** Then a rematch is at the next one. */
  solved?: boolean;
}
export interface PacksRequest {
  type: "packs";
  id?: number | string | null;
}
/**
 * One table in one round. At a club evening, a table's second match belongs to round 2, and so on.
 *
 * While a duplicate round or a contest runs, it has no scores, no ranks and no `table`.
 */
export interface PairingInfo {
  round: number;
  /** Of the table. A bye has 0. */
  number: number;
  seats: PairingSeat[];
  state: "bye" | "over" | "playing" | "void" | "waiting";
  game?: string;
  /** The id of the table, while there is one. */
  table?: string;
  /** How often a knockout's match was drawn and played again. */
  replays?: number;
  corrected?: boolean;
}
export interface PairingSeat {
  nick: string;
  /** None for a bot that only fills the table. */
  player?: number;
  bot?: string;
  /** The game's own: the final one, or the running one if spectators may know it. */
  score?: number;
  rank?: number;
  /** What the result adds to the figure by which the tournament is ranked. */
  earned?: number;
  /** They did not come, or did not play to the end. */
  forfeit?: boolean;
}
export interface PanelBase {
  id: string;
  nodes?: Node[];
}
/** `set` replaces nodes by id and appends new ones. `order` is given only where that is not enough. */
export interface PanelPatch {
  is: "patch";
  id: string;
  set?: Node[];
  drop?: string[];
  order?: string[];
  /** The panel without its nodes, if that has changed too. */
  head?: Panel;
}
/** What the tournament is to the receiver. */
export interface Participation {
  player?: number;
  /** Where their match is under way. */
  table?: string;
  /** They may change the terms before the start, and start rounds. */
  organising?: boolean;
  /**
   * They may also do what bears on results: correct them, take players out, and end a round or all early.
   *
   * That is the organiser or an operator, and never somebody who has played in it.
   */
  presiding?: boolean;
}
export interface PastMatch {
  id: number;
  game: string;
  options: {
    [k: string]: OptionValue;
  };
  players: string[];
  seat: number;
  ended: number;
  outcome: Outcome;
  /** The person's own. It is the last one if they have `left` a seat that went on without them. */
  rank?: number;
  left?: boolean;
}
export interface PatternInfo {
  parts: Part[];
  example: string;
}
/** The nick as whom the code would sign in. It is not used up. */
export interface PeekDeviceLinkRequest {
  type: "peek_device_link";
  code: string;
  id?: number | string | null;
}
export interface PeekRequest {
  type: "peek";
  table: string;
  id?: number | string | null;
}
/** A table between peers. It has no lobby, and its terms cannot be changed. */
export interface PeerInfo {
  /** What its players should always be able to see: the code or the fingerprint, and who keeps secrets. */
  lines: Text[];
  /** Who is awaited, or the verdict. It stands in place of the words for `paused` and `stopped`. */
  notice?: Text;
  /** For the host, until the start: by this the others join. */
  link?: string;
  free_seats?: number;
  may_rematch?: boolean;
  fingerprint?: string;
}
/**
 * The rest of the line as one token of `least` to `most` characters. It ends its pattern.
 *
 * It keeps its case, and has one space between its words.
 */
export interface Phrase {
  is: "phrase";
  least: number;
  most: number;
}
export interface PickRequest {
  type: "pick";
  table: string;
  tokens?: string[];
  id?: number | string | null;
}
export interface Picked {
  type: "picked";
  tokens?: string[];
}
export interface PingRequest {
  type: "ping";
  /** If the connection looks at this table, all that has happened there is sent before the answer. */
  table?: string | null;
  id?: number | string | null;
}
/** A line of the standings. Players who are equal in every figure share a place. */
export interface Placing {
  place: number;
  player: number;
  figures: number[];
  played?: number;
}
/** Take one's seat of a finished match at a new table, with bots in the others. */
export interface PlayOnRequest {
  type: "play_on";
  match: number;
  /** So many inputs of its record lead to the position. */
  inputs: number;
  /** Without one, the usual one. */
  level?: string;
  id?: number | string | null;
}
/** Begin a puzzle of an offered pack at a table of one's own, or return to it. */
export interface PlayPackRequest {
  type: "play_pack";
  pack: string;
  /** 0 for the first that the person has not solved. */
  number?: number;
  id?: number | string | null;
}
export interface PlayerInfo {
  number: number;
  nick: string;
  bot?: string;
  /** Why they are not seated in the next round. */
  out?: ("left" | "no_show" | "removed") | "beaten";
}
export interface PreviewRequest {
  type: "preview";
  game: string;
  id?: number | string | null;
}
export interface RatingChange {
  before: number;
  after: number;
  provisional?: boolean;
}
export interface RecordRequest {
  type: "record";
  match: number;
  id?: number | string | null;
}
export interface RematchRequest {
  type: "rematch";
  table: string;
  withdraw?: boolean;
  id?: number | string | null;
}
export interface RemoveBotRequest {
  type: "remove_bot";
  table: string;
  seat: number;
  id?: number | string | null;
}
export interface RenameRequest {
  type: "rename";
  nick: string;
  id?: number | string | null;
}
/** The old token stops working, and its connections end. */
export interface RenewBotTokenRequest {
  type: "renew_bot_token";
  name: string;
  id?: number | string | null;
}
export interface ReplayFrame {
  scene: ScenePatch;
  at?: number;
  on_turn?: number[];
  events?: Text[];
  tick?: number;
  /** So many of the record's inputs lead to it. It is 0 for a step on the way to the next position. */
  inputs?: number;
}
export interface ReplayInfo {
  match: PastMatch;
  frames: ReplayFrame[];
  more?: boolean;
}
export interface ReplayRequest {
  type: "replay";
  match: number;
  /** How many frames the client has already. */
  start?: number;
  id?: number | string | null;
}
/** Each request, by its `type`. */
export interface Requests {
  about: AboutRequest;
  add_bot: AddBotRequest;
  add_tables: AddTablesRequest;
  begin_review: BeginReviewRequest;
  board_days: BoardDaysRequest;
  bot_accounts: BotAccountsRequest;
  cancel_seek: CancelSeekRequest;
  change_tournament: ChangeTournamentRequest;
  choose_role: ChooseRoleRequest;
  configure: ConfigureRequest;
  correct_result: CorrectResultRequest;
  create_bot_account: CreateBotAccountRequest;
  create_tournament: CreateTournamentRequest;
  decline: DeclineRequest;
  delete_account: DeleteAccountRequest;
  delete_bot_account: DeleteBotAccountRequest;
  device_link: DeviceLinkRequest;
  devices: DevicesRequest;
  end_round: EndRoundRequest;
  end_tournament: EndTournamentRequest;
  enter_bot: EnterBotRequest;
  follow: FollowRequest;
  games: GamesRequest;
  hand_over_tournament: HandOverTournamentRequest;
  hello: HelloRequest;
  hold: HoldRequest;
  join_tournament: JoinTournamentRequest;
  keep_apart: KeepApartRequest;
  leaderboards: LeaderboardsRequest;
  leave: LeaveRequest;
  leave_tournament: LeaveTournamentRequest;
  locked_levels: LockedLevelsRequest;
  look_away: LookAwayRequest;
  matches: MatchesRequest;
  move: MoveRequest;
  my_tables: MyTablesRequest;
  notifications: NotificationsRequest;
  open: OpenRequest;
  packs: PacksRequest;
  peek: PeekRequest;
  peek_device_link: PeekDeviceLinkRequest;
  pick: PickRequest;
  ping: PingRequest;
  play_on: PlayOnRequest;
  play_pack: PlayPackRequest;
  preview: PreviewRequest;
  record: RecordRequest;
  rematch: RematchRequest;
  remove_bot: RemoveBotRequest;
  rename: RenameRequest;
  renew_bot_token: RenewBotTokenRequest;
  replay: ReplayRequest;
  results: ResultsRequest;
  review: ReviewRequest;
  revoke: RevokeRequest;
  revoke_bot_token: RevokeBotTokenRequest;
  rooms: RoomsRequest;
  sanctions: SanctionsRequest;
  say: SayRequest;
  seek: SeekRequest;
  set_password: SetPasswordRequest;
  sit: SitRequest;
  start: StartRequest;
  start_round: StartRoundRequest;
  subscribe: SubscribeRequest;
  suggest: SuggestRequest;
  tables: TablesRequest;
  texts: TextsRequest;
  tournament: TournamentRequest;
  tournament_csv: TournamentCsvRequest;
  tournament_round: TournamentRoundRequest;
  tournaments: TournamentsRequest;
  undo: UndoRequest;
  unfollow_tournament: UnfollowTournamentRequest;
  unsubscribe: UnsubscribeRequest;
  visibility: VisibilityRequest;
  watch: WatchRequest;
}
/** The `result` of the `ok` that answers a request, by the request's `type`. Nil is left out. */
export interface Results {
  about: AboutServer;
  add_bot: null;
  add_tables: TournamentView;
  begin_review: ReviewInfo;
  board_days: string[];
  bot_accounts: BotAccount[];
  cancel_seek: null;
  change_tournament: TournamentView;
  choose_role: null;
  configure: null;
  correct_result: TournamentView;
  create_bot_account: BotToken;
  create_tournament: TournamentView;
  decline: null;
  delete_account: null;
  delete_bot_account: null;
  device_link: DeviceLink;
  devices: Device[];
  end_round: TournamentView;
  end_tournament: TournamentView | null;
  enter_bot: TournamentView;
  follow: null;
  games: GameInfo[];
  hand_over_tournament: TournamentView;
  hello: Welcome;
  hold: null;
  join_tournament: TournamentView;
  keep_apart: TournamentView;
  leaderboards: Leaderboard[];
  leave: null;
  leave_tournament: TournamentView;
  locked_levels: number[];
  look_away: null;
  matches: PastMatch[];
  move: null;
  my_tables: TableInfo[];
  notifications: NotificationSettings;
  open: string;
  packs: OfferedPack[];
  peek: TableInfo;
  peek_device_link: string;
  pick: null;
  ping: null;
  play_on: string;
  play_pack: string;
  preview: GamePreview;
  record: string;
  rematch: null;
  remove_bot: null;
  rename: string;
  renew_bot_token: BotToken;
  replay: ReplayInfo;
  results: string;
  review: ReviewInfo;
  revoke: null;
  revoke_bot_token: null;
  rooms: RoomInfo[];
  sanctions: Sanction[];
  say: null;
  seek: SeekInfo;
  set_password: null;
  sit: null;
  start: null;
  start_round: TournamentView;
  subscribe: null;
  suggest: string;
  tables: TableInfo[];
  texts: GameTexts;
  tournament: TournamentView;
  tournament_csv: string;
  tournament_round: PairingInfo[];
  tournaments: TournamentSummary[];
  undo: null;
  unfollow_tournament: null;
  unsubscribe: null;
  visibility: null;
  watch: null;
}
export interface ResultsRequest {
  type: "results";
  player?: string | null;
  game?: string | null;
  since?: string | null;
  until?: string | null;
  id?: number | string | null;
}
export interface ReviewInfo {
  phase: "done" | "failed" | "running" | "unasked" | "unsupported";
  /** Of the seat's `moves`. Both are 0 until the work has begun. */
  judged?: number;
  moves?: number;
  mistakes?: Mistake[];
  /** A count of inputs, and the seat's chance of winning after them. */
  chances?: [number, number][];
}
export interface ReviewRequest {
  type: "review";
  match: number;
  id?: number | string | null;
}
/** Its connections end. The bot keeps its seats. */
export interface RevokeBotTokenRequest {
  type: "revoke_bot_token";
  name: string;
  id?: number | string | null;
}
export interface RevokeRequest {
  type: "revoke";
  device?: string | null;
  id?: number | string | null;
}
export interface RoomChanged {
  type: "room";
  room?: RoomInfo;
}
export interface RoomInfo {
  name: string;
  size: number;
  closed?: boolean;
  superuser?: string;
  people?: string[];
  game?: string;
}
export interface RoomList {
  type: "rooms";
  rooms?: RoomInfo[];
}
export interface RoomsRequest {
  type: "rooms";
  id?: number | string | null;
}
export interface Sanction {
  nick: string;
  banned?: boolean;
  /** Unix time, or 0 for somebody who may speak. */
  muted_until?: number;
}
export interface SanctionsRequest {
  type: "sanctions";
  id?: number | string | null;
}
export interface SayRequest {
  type: "say";
  text: string;
  table?: string | null;
  /** The room for which a line was typed. It goes to no other. */
  room?: string | null;
  id?: number | string | null;
}
export interface Scene {
  panels: Panel[];
  /** One line that says what is going on, or what the viewer is to do. */
  status?: Words;
  /** A move's first token stays chosen for the next move, and follows the arrow keys. */
  sticky?: boolean;
  /** A move is made as soon as what was clicked leaves no other. */
  eager?: boolean;
}
export interface ScenePatch {
  /** Every panel in order: its id if it is unchanged, else whole or as a patch. */
  panels: (string | Panel | PanelPatch)[];
  status?: Words;
  sticky?: boolean;
  eager?: boolean;
}
export interface SeatInfo {
  nick: string;
  bot?: string;
  online?: boolean;
  gone?: boolean;
  vacant?: boolean;
  wins?: number;
  /** Its role in the match, or the one that it has chosen for the next. */
  role?: SeatRole;
}
/** A seat's name, its team, or both. Their texts are `role.NAME` and `team.TEAM`. */
export interface SeatRole {
  name?: string;
  team?: string;
  /** During a match, the seats of one team that have this can talk among themselves. */
  chat?: boolean;
}
export interface SeekInfo {
  game: string;
  pace: Pace;
  /** How many seek this. It is not given with one's own seeks. */
  people?: number;
}
export interface SeekList {
  type: "seeks";
  seeks?: SeekInfo[];
}
export interface SeekRequest {
  type: "seek";
  game: string;
  pace?: Pace;
  id?: number | string | null;
}
export interface Seeking {
  type: "seeking";
  seeks?: SeekInfo[];
}
export interface SetPasswordRequest {
  type: "set_password";
  password: string;
  old?: string | null;
  id?: number | string | null;
}
export interface SitRequest {
  type: "sit";
  table: string;
  id?: number | string | null;
}
export interface Standing {
  nick: string;
  value: number;
  place: number;
  matches?: number;
  /** The rating does not rest on enough opponents yet, and its `place` is 0. */
  provisional?: boolean;
}
export interface StartRequest {
  type: "start";
  table: string;
  id?: number | string | null;
}
/** Start the first round or the next one now. */
export interface StartRoundRequest {
  type: "start_round";
  tournament: string;
  id?: number | string | null;
}
/** The match as one viewer has it now. */
export interface State {
  type: "state";
  reset?: boolean;
  id?: number | string;
  seat?: number;
  prompt?: number;
  now?: number;
  tick?: number;
  on_turn?: number[];
  deadlines?: number[];
  offers?: Offer[];
  notes?: Offer[];
  steps?: StepInfo[];
  scene?: ScenePatch;
  view?: unknown;
  events?: Text[];
  flashes?: Text[];
  history?: [number, string][];
  outcome?: Outcome;
  /** By seat: what is left in its bank at `now`. */
  banks?: number[];
  can_undo?: boolean;
}
export interface StepInfo {
  scene: ScenePatch;
  ms: number;
}
/** Have calls of these kinds pushed to this device. */
export interface SubscribeRequest {
  type: "subscribe";
  endpoint: string;
  p256dh: string;
  auth: string;
  site: string;
  kinds: CallKind[];
  language?: string;
  id?: number | string | null;
}
export interface SuggestRequest {
  type: "suggest";
  table: string;
  id?: number | string | null;
}
export interface TableChanged {
  type: "table";
  table?: TableInfo;
}
export interface TableInfo {
  id: string;
  game: string;
  options: {
    [k: string]: OptionValue;
  };
  phase: "open" | "over" | "playing" | "set_aside" | "stopped";
  host: string;
  /** Who plays next: during a match, the same as `players`. */
  seats: SeatInfo[];
  /** Who plays the current match, or played the last one. Seat numbers in a state refer to these. */
  players?: SeatInfo[];
  watchers?: number;
  matches?: number;
  /** The receiver's place in `seats`. */
  seat?: number;
  hosting?: boolean;
  spectators?: string[];
  access?: "invitation" | "link" | "open";
  on_leave?: "bot" | "forfeit" | "hold";
  seconds?: number;
  paused?: boolean;
  rated?: boolean;
  invited?: string[];
  draw_offers?: number[];
  peer?: PeerInfo;
  bank?: number;
  increment?: number;
  /** Why the match counts for no leaderboard, though its kind does. */
  unranked?: Text;
  /** The match was broken off before each seat had moved. It is neither rated nor kept. */
  aborted?: boolean;
  /** The receiver may pause or void a match that counts, as an operator or its organiser. */
  presiding?: boolean;
  /** Nothing is at stake, so hints and take-backs are allowed. */
  assists?: boolean;
  undo_by?: number;
  undo_agreed?: number[];
  /** The match is at a puzzle of the day. */
  daily?: boolean;
  /** Its clock is so long that the players come and go. */
  slow?: boolean;
  /** It is slow, and its game has races. */
  unsuited?: boolean;
  /** An organiser has opened it, so its players cannot ask for a rematch. */
  organised?: boolean;
  lots?: boolean;
  start_when_full?: boolean;
  /** The places in `seats` of those who have asked for one. */
  rematch?: number[];
  /** What the last match did to the receiver's rating. */
  rating?: RatingChange;
  tournament?: string;
  /** Of the table in its tournament or club evening. */
  number?: number;
  pack?: PackInfo;
  /** Those of the next match, while they can be chosen. */
  roles?: SeatRole[];
  /** The receiver can talk to their team. */
  team_chat?: boolean;
  /** Once the match is over and kept, the id by which its players get its replay. */
  past_match?: number;
  /** There is something for the receiver to do or to see. */
  waits?: boolean;
  my_turn?: boolean;
  /** Of the receiver's turn, or else of the one that ends first. */
  ms_left?: number;
  unseen_end?: boolean;
}
export interface TableList {
  type: "tables";
  tables?: TableInfo[];
}
export interface TablesRequest {
  type: "tables";
  id?: number | string | null;
}
/** In what the server sends, it has filled in what was left to it. Only `rounds` stays as it was given. */
export interface Terms {
  game: string;
  format: Format;
  name?: string;
  options?: {
    [k: string]: OptionValue;
  };
  /** 0 leaves it to the format. A knockout takes as many as it needs. */
  rounds?: number;
  /** At each table. 0 is the fewest that the format and the game allow. */
  seats?: number;
  /** Of a series. With `points`, neighbours in the standings share a table from the second round on. */
  seating?: "plan" | "points";
  /** Match points, or the game's own scores. None is scores in a series and points otherwise. */
  ranking?: "points" | "scores";
  /** Every table of a round gets the same deals, and a player is measured against those in the same seat. */
  duplicate?: boolean;
  /** The level of the bots that fill a short table. Without one, those who are left over have a bye. */
  filler?: string;
  /** The time for a move. None is the game's own, or two minutes if it has none. */
  seconds?: number;
  bank?: number;
  increment?: number;
  /** After so long, a round's matches end as they stand. 0 is no limit, which needs a clock. */
  round_seconds?: number;
  /** Between two rounds. With None, the organiser starts each. */
  break_seconds?: number | null;
  /**
   * Who keeps their table waiting for so long has lost, and is out until they join again.
   *
   * None is five minutes, or the time for a move if that is longer. 0 waits for ever.
   */
  no_show_seconds?: number;
  /** In seconds since 1970. With None, the organiser starts it. */
  starts?: number;
  /** Otherwise only those who have the link find it. */
  listed?: boolean;
}
export interface TextsRequest {
  type: "texts";
  game?: string | null;
  language?: string;
  id?: number | string | null;
}
/** Sent to those who follow it, at most about once a second. Without a `view`, it has been deleted. */
export interface TournamentChanged {
  type: "tournament";
  id: string;
  view?: TournamentView;
}
/** Answered with the text of a CSV file. It needs no `hello`. */
export interface TournamentCsvRequest {
  type: "tournament_csv";
  tournament: string;
  what?: "results" | "standings";
  id?: number | string | null;
}
/** What is the same for everybody. */
export interface TournamentInfo {
  id: string;
  terms: Terms;
  phase: TournamentPhase;
  /** Empty once their account is gone. The rounds then start by themselves. */
  organiser: string;
  now: number;
  players?: PlayerInfo[];
  /** The one that is played, or was played last. */
  round?: number;
  /** How many there will be, with the players of today. */
  rounds?: number;
  /** Of that round. At a club evening, the latest of each table. */
  pairings?: PairingInfo[];
  /** What the standings are ranked by, and then the tie-breaks in their order. */
  figures?: Figure[];
  /** In this game, the lower score is the better one. */
  lowest_wins?: boolean;
  standings?: Placing[];
  /** When the next round starts, or the time of the running one is up. */
  due?: number;
  /** The round's tables cannot be watched, and their results are kept back, until all have finished. */
  sealed?: boolean;
  apart?: [number, number][];
  notes?: NoteInfo[];
  /** Why the next round cannot start, such as too few players. */
  obstacle?: Text;
}
/** It needs no `hello`. */
export interface TournamentRequest {
  type: "tournament";
  tournament: string;
  /** Send this connection a `TournamentChanged` at each change. It follows one tournament at most. */
  follow?: boolean;
  id?: number | string | null;
}
/** Answered with the round's `PairingInfo`s. It needs no `hello`. */
export interface TournamentRoundRequest {
  type: "tournament_round";
  tournament: string;
  round: number;
  id?: number | string | null;
}
export interface TournamentSummary {
  id: string;
  terms: Terms;
  phase: TournamentPhase;
  organiser: string;
  players: number;
  round?: number;
  organising?: boolean;
  playing?: boolean;
}
export interface TournamentView {
  tournament: TournamentInfo;
  you: Participation;
}
/** Answered with `TournamentSummary`s: the person's own, and then the listed ones, the newest first. */
export interface TournamentsRequest {
  type: "tournaments";
  id?: number | string | null;
}
export interface UndoRequest {
  type: "undo";
  table: string;
  refuse?: boolean;
  id?: number | string | null;
}
/** It needs no `hello`, and is answered with nothing. */
export interface UnfollowTournamentRequest {
  type: "unfollow_tournament";
  id?: number | string | null;
}
export interface UnsubscribeRequest {
  type: "unsubscribe";
  id?: number | string | null;
}
/** Nobody sees what a hidden connection is sent. */
export interface VisibilityRequest {
  type: "visibility";
  hidden?: boolean;
  id?: number | string | null;
}
export interface WatchRequest {
  type: "watch";
  table: string;
  id?: number | string | null;
}
export interface Welcome {
  protocol: number;
  nick: string;
  token: string;
  /** The name that the operator has given the site. */
  site?: string;
}
/** One typed token of `least` to `most` characters. */
export interface Word {
  is: "word";
  least: number;
  most: number;
}
/** A sign of life during a long request, behind which the client's pings have to wait. */
export interface Working {
  type: "working";
}
