/** The page of one table between peers. docs/peers.md describes it. */
import { render } from "preact";
import { useEffect, useLayoutEffect, useMemo, useReducer } from "preact/hooks";
import { assemble } from "../app/assemble";
import { PartsContext, useTableState } from "../app/context";
import { prepareDocument } from "../app/document";
import { Chat } from "../chat/chat";
import { Defs } from "../draw/defs";
import { withPageTexts } from "../engine/catalogue";
import { Files } from "../engine/files";
import { TablePage } from "../pages/table";
import { Alerts } from "../table/alerts";
import * as offline from "../texts/offline";
import { english } from "../texts/page";
import * as peers from "../texts/peers";
import { t } from "../texts/t";
import { Menu } from "../widgets/menu";
import { Toasts } from "../widgets/toasts";
import { type Destination, readAddress } from "./address";
import { AskName, Failed, Waiting } from "./entrance";
import { type ListedTable, listedTables } from "./listing";
import { type Failure, PeerTransport } from "./transport";

const noTokens = { read: () => undefined, write() {} };
const hashOf = (link: string) => new URL(link).hash;

/** What the page can tell without Python. */
function obstacle({ index }: Files, to?: Destination): Failure | undefined {
  const known = to && Object.keys(index.games).includes(to.game);
  const code = index.relay === "" ? "no_relay" : !to ? "bad_link" : !known && "no_game";
  return code ? { code, reason: [`ui.peers.${code}`, {}] } : undefined;
}

function Page({ peer, to, files }: { peer: PeerTransport; to?: Destination; files: Files }) {
  const { table } = useTableState();
  const failure = obstacle(files, to) ?? peer.failure;
  if (failure && failure.code !== "bad_nick") return <Failed peer={peer} failure={failure} game={to?.game} />;
  if (table) return <TablePage table={table} />;
  return to && (peer.begun ? <Waiting peer={peer} to={to} /> : <AskName peer={peer} to={to} />);
}

function App({ files, to, known }: { files: Files; to?: Destination; known?: ListedTable }) {
  const [, redraw] = useReducer<number, void>((version) => version + 1, 0);
  const [peer, parts] = useMemo(() => {
    const changed = () => redraw();
    const peer = new PeerTransport(files, files.index.relay ?? location.origin, changed);
    const parts = assemble(() => peer, noTokens, changed);
    // The address is the table's link, whatever the session is told.
    parts.router.staying = true;
    return [peer, parts];
  }, []);
  const { session, router, pane } = parts;
  const seated = session.tableState.table !== undefined;
  useLayoutEffect(() => {
    if (!to || obstacle(files, to)) return;
    peer.load(to.game);
    if (known) peer.begin(known.nick);
  }, []);
  useLayoutEffect(() => {
    if (!peer.link || router.path === "/") return;
    history.replaceState(null, "", hashOf(peer.link));
    void session.signIn({});
  }, [peer.link]);
  useEffect(() => {
    if (router.path === "/" && peer.mayGo) location.replace("./");
  });
  return (
    <PartsContext.Provider value={parts}>
      <Defs />
      <div class="app" data-chat={seated ? pane.place : "hidden"}>
        <Page peer={peer} to={to} files={files} />
        {seated && <Chat />}
        <Alerts />
        <Menu />
      </div>
      <Toasts />
    </PartsContext.Provider>
  );
}

Object.assign(english, offline.en, peers.en);
const root = prepareDocument();
// Another table's link loads nothing by itself in this tab.
addEventListener("hashchange", () => location.reload());
// A link that has lost its fragment is not the way home.
if (!location.hash.startsWith("#/")) history.replaceState(null, "", "#/p/");
const base = new URL(".", location.href).href;
Promise.all([Files.load(base).then(withPageTexts), listedTables(base)]).then(
  ([files, listed]) => {
    const known = listed.find(({ link }) => hashOf(link) === location.hash);
    render(<App files={files} to={readAddress(location.hash)} known={known} />, root);
  },
  () => render(<p class="connecting">{t("offline.failed")}</p>, root),
);
