import { render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { AccountPage, FarewellPage, ResetPage } from "./account/account";
import { LeaderboardsPage } from "./archive/leaderboards";
import { MatchesPage } from "./archive/matches";
import { ReplayPage } from "./archive/replay";
import { Chat } from "./chat/chat";
import { Invited } from "./chat/invited";
import { EveningPage } from "./club/evening";
import { HousePage } from "./club/house";
import { Defs } from "./draw/defs";
import { layWood } from "./draw/wood";
import { FrontPage } from "./pages/front";
import { LandingPage } from "./pages/landing";
import { TablePage } from "./pages/table";
import { session } from "./session";
import "./styles/index.css";
import { Alerts } from "./table/alerts";
import { t } from "./texts/t";
import { Menu } from "./widgets/menu";
import { Toasts } from "./widgets/toasts";

function Page() {
  const [, page, id] = session.path.split("/");
  const { table } = session;
  if (table?.peer) return <TablePage key={table.id} table={table} />;
  if (page === "t" && id)
    return table?.id === id ? <TablePage key={id} table={table} /> : <LandingPage key={id} id={id} />;
  if (page === "m" && /^\d+$/.test(id)) return <ReplayPage key={id} id={Number(id)} />;
  if (page === "reset" && id) return <ResetPage code={id} />;
  if (page === "leaderboards") return <LeaderboardsPage id={id || undefined} />;
  if (page === "matches") return <MatchesPage />;
  if (page === "account") return <AccountPage />;
  if (page === "evening") return <EveningPage />;
  if (page === "house") return <HousePage />;
  return <FrontPage />;
}

function App() {
  const [, setVersion] = useState(0);
  useLayoutEffect(() => {
    session.onChange = () => setVersion((version) => version + 1);
    session.start();
  }, []);
  if (session.farewell) return <FarewellPage />;
  // Once shown, the page stays: a change of language or a lost connection must not empty it.
  return (
    <>
      <Defs />
      {session.everReady && (
        <div class="desk" data-chat={session.pane.place}>
          <Page />
          <Chat />
          <Invited />
          <Alerts />
          <Menu />
        </div>
      )}
      <div role="status">{!session.ready && <p class="connecting">{t("connecting")}</p>}</div>
      <Toasts />
    </>
  );
}

document.body.classList.add("grain");
layWood();
render(<App />, document.getElementById("app") as HTMLElement);
