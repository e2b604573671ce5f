import { render } from "preact";
import { useMemo, useReducer } from "preact/hooks";
import { AccountPage, GoodbyePage, ResetPage } from "./account/account";
import { DeviceLinkPage } from "./account/device-link";
import { LockedOutPage } from "./account/locked-out";
import { openTokenStore } from "./account/token";
import { assemble } from "./app/assemble";
import { PartsContext, useRouter, useSession, useTableState } from "./app/context";
import { prepareDocument } from "./app/document";
import { LeaderboardsPage } from "./archive/leaderboards";
import { MatchesPage } from "./archive/matches";
import { Chat } from "./chat/chat";
import { Invited } from "./chat/invited";
import { HousePage } from "./club/house";
import { Defs } from "./draw/defs";
import { keepIfWanted } from "./engine/keeping";
import { useNotifications } from "./notify/upkeep";
import { FrontPage } from "./pages/front";
import { LandingPage } from "./pages/landing";
import { TablePage } from "./pages/table";
import { ReplayPage } from "./replay/lazy";
import type { TokenStore } from "./session/session";
import { SocketTransport } from "./wire/socket";
import "./styles/index.css";
import { Alerts } from "./table/alerts";
import { t } from "./texts/t";
import { TournamentPages } from "./tournaments/lazy";
import { Menu } from "./widgets/menu";
import { Toasts } from "./widgets/toasts";

function Page() {
  const [, page, id, part] = useRouter().path.split("/");
  const { table } = useTableState();
  const { lockedOut } = useSession();
  if (lockedOut && page !== "reset") return <LockedOutPage nick={lockedOut} />;
  if (table?.peer) return <TablePage key={table.id} table={table} />;
  if (page === "t" && id)
    return table?.id === id ? <TablePage key={id} table={table} /> : <LandingPage key={id} id={id} />;
  if (page === "m" && /^\d+$/.test(id)) return <ReplayPage key={id} id={Number(id)} />;
  if (page === "reset" && id) return <ResetPage code={id} />;
  if (page === "device" && id) return <DeviceLinkPage code={id} />;
  if (page === "leaderboards") return <LeaderboardsPage id={id || undefined} day={part || undefined} />;
  if (page === "matches") return <MatchesPage />;
  if (page === "account") return <AccountPage />;
  if (page === "tournaments") return <TournamentPages id={id} part={part} />;
  if (page === "house") return <HousePage />;
  return <FrontPage />;
}

const newSocket = () => new SocketTransport(`${location.origin.replace(/^http/, "ws")}/ws`);

function App({ tokens }: { tokens: TokenStore }) {
  const [, redraw] = useReducer<number, void>((version) => version + 1, 0);
  const parts = useMemo(() => assemble(newSocket, tokens, () => redraw()), []);
  useNotifications(parts);
  const { goodbye, everReady, ready } = parts.session;
  // Once shown, the page stays: a change of language or a lost connection must not empty it.
  return (
    <PartsContext.Provider value={parts}>
      <Defs />
      {goodbye && <GoodbyePage code={goodbye} />}
      {parts.catalog.hasWords() && everReady && !goodbye && (
        <div class="app" data-chat={parts.pane.place}>
          <Page />
          <Chat />
          <Invited />
          <Alerts />
          <Menu />
        </div>
      )}
      <div role="status">{!ready && !goodbye && <p class="connecting">{t("connecting")}</p>}</div>
      {!goodbye && <Toasts />}
    </PartsContext.Provider>
  );
}

const root = prepareDocument();
void keepIfWanted();
void openTokenStore().then((tokens) => render(<App tokens={tokens} />, root));
