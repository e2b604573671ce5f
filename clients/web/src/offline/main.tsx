/** The page without a server. docs/offline.md describes it. */
import { render } from "preact";
import { useMemo, useReducer } from "preact/hooks";
import { assemble } from "../app/assemble";
import { PartsContext } from "../app/context";
import { prepareDocument } from "../app/document";
import { Defs } from "../draw/defs";
import { withPageTexts } from "../engine/catalogue";
import { Files } from "../engine/files";
import { FrontPage } from "../pages/front";
import { LandingPage } from "../pages/landing";
import { TablePage } from "../pages/table";
import { Alerts } from "../table/alerts";
import { en } from "../texts/offline";
import { english } from "../texts/page";
import { t } from "../texts/t";
import { Menu } from "../widgets/menu";
import { Toasts } from "../widgets/toasts";
import { Passing } from "./cover";
import { Loading } from "./loading";
import { DeviceTransport, TOKEN } from "./transport";
import { useKeeping, Welcome } from "./welcome";
import "./offline.css";

const tokens = { read: () => TOKEN, write() {} };

function App({ files }: { files: Files }) {
  const [, redraw] = useReducer<number, void>((version) => version + 1, 0);
  const device = useMemo(() => new DeviceTransport(files, () => redraw()), []);
  const parts = useMemo(
    () =>
      assemble(
        () => device,
        tokens,
        () => redraw(),
      ),
    [],
  );
  const { table, playback } = parts.session.tableState;
  const [keeping, keep] = useKeeping(files, Boolean(playback.frame));
  const id = parts.router.table;
  const shown = table?.id === id ? table : undefined;
  return (
    <PartsContext.Provider value={parts}>
      <Defs />
      <div class="app" data-chat="hidden">
        {shown && <TablePage key={id} table={shown} />}
        {shown && <Passing key={`${id} ${shown.matches}`} table={shown} handover={device.handover} />}
        {!shown && id && <LandingPage key={id} id={id} />}
        {!id && <FrontPage welcome={<Welcome files={files} state={keeping} onKeep={keep} />} />}
        <Alerts />
        <Menu />
      </div>
      {device.loading !== undefined && <Loading share={device.loading} />}
      <Toasts />
    </PartsContext.Provider>
  );
}

Object.assign(english, en);
const root = prepareDocument();
Files.load(new URL(".", location.href).href)
  .then(withPageTexts)
  .then(
    (files) => render(<App files={files} />, root),
    () => render(<p class="connecting">{t("offline.failed")}</p>, root),
  );
