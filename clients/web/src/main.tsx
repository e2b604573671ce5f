import { render } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { Defs } from "./draw/defs";
import { layWood } from "./draw/wood";
import { FrontPage } from "./pages/front";
import { LandingPage } from "./pages/landing";
import { TablePage } from "./pages/table";
import { session } from "./session";
import "./styles/index.css";
import { t } from "./texts/t";
import { Toasts } from "./widgets/toasts";

function Page() {
  const id = /^\/t\/([^/]+)/.exec(session.path)?.[1];
  if (!id) return <FrontPage />;
  return session.table?.id === id ? (
    <TablePage key={id} table={session.table} />
  ) : (
    <LandingPage key={id} id={id} />
  );
}

function App() {
  const [, setVersion] = useState(0);
  useLayoutEffect(() => {
    session.onChange = () => setVersion((version) => version + 1);
    session.start();
  }, []);
  // Once shown, the page stays: a change of language or a lost connection must not empty it.
  return (
    <>
      <Defs />
      {session.everReady && <Page />}
      <div role="status">{!session.ready && <p class="connecting">{t("connecting")}</p>}</div>
      <Toasts />
    </>
  );
}

document.body.classList.add("grain");
layWood();
render(<App />, document.getElementById("app") as HTMLElement);
