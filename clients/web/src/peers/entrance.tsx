/** What the page for peers shows while it has no table: a question for one's name, a wait, or why not. */
import type { ComponentChildren } from "preact";
import { madeUpNick, NickField } from "../account/identity";
import { useCatalog, useRouter } from "../app/context";
import { Header } from "../pages/header";
import { Picture } from "../pages/picture";
import { reducedMotion } from "../settings";
import { recall, remember } from "../stored";
import { t } from "../texts/t";
import { Button, Form, type Values } from "../widgets/form";
import type { Destination } from "./address";
import type { Failure, PeerTransport } from "./transport";

/** After these, the same link may work. */
const PASSING = ["failed", "unreachable", "host_gone", "store", "not_kept"];

function EntrancePage({ game, children }: { game?: string; children: ComponentChildren }) {
  const info = useCatalog().game(game ?? "");
  return (
    <div class="page">
      <Header />
      <main>
        <div class="section paper entrance">
          {info && <Picture game={info.id} />}
          {info && <h2>{info.title}</h2>}
          {children}
        </div>
      </main>
    </div>
  );
}

export function AskName({ peer, to }: { peer: PeerTransport; to: Destination }) {
  const book = useCatalog().phrasebook();
  const role = to.wishes ? "open" : "join";
  const begin = async (values: Values) => {
    remember("peer nick", values.nick.trim() || undefined);
    peer.begin(values.nick.trim() || madeUpNick(), to.wishes);
  };
  return (
    <EntrancePage game={to.game}>
      <p>{t(`peers.about_${role}`)}</p>
      <Form class="join" onSend={begin}>
        <NickField optional nick={(!peer.failure && to.nick) || recall("peer nick")} />
        {peer.failure && <p role="alert">{book.say(peer.failure.reason)}</p>}
        <div class="actions closing">
          <Button name={role} primary label={t(role === "open" ? "peers.open" : "sit")} />
        </div>
      </Form>
    </EntrancePage>
  );
}

export function Waiting({ peer, to }: { peer: PeerTransport; to: Destination }) {
  const share = peer.loading;
  const starting =
    share === undefined ? "peers.connecting" : share < 1 ? "offline.loading" : "offline.starting";
  const seeking = peer.link !== undefined && !to.wishes;
  const words = t(seeking ? "peers.seeking" : starting);
  return (
    <EntrancePage game={to.game}>
      <p role="status">{words}</p>
      {(share !== undefined && share < 1) || reducedMotion() ? (
        <progress key="share" value={share ?? 1} aria-label={words} />
      ) : (
        <progress aria-label={words} />
      )}
      {seeking && <p class="faint">{t("peers.seeking_hint")}</p>}
    </EntrancePage>
  );
}

export function Failed({ peer, failure, game }: { peer: PeerTransport; failure: Failure; game?: string }) {
  const router = useRouter();
  const { code, reason, cause } = failure;
  const foreign = peer.relay !== location.origin;
  const again = code === "taken_over" ? t("peers.play_here") : PASSING.includes(code) && t("peers.retry");
  return (
    <EntrancePage game={game}>
      <p role="alert" data-failure={code}>
        {useCatalog().phrasebook().say(reason)}
      </p>
      {code === "unreachable" && foreign && <p>{t("peers.origins", { origin: location.origin })}</p>}
      {cause && (
        <p class="faint" lang="en">
          {cause}
        </p>
      )}
      <div class="actions closing">
        {again && <Button name="retry" primary label={again} onClick={() => location.reload()} />}
        {code === "keeper" && (
          <Button name="accept" label={t("peers.accept_keeper")} onClick={() => peer.acceptKeeper()} />
        )}
        <Button name="home" primary={!again} label={t("home")} onClick={() => router.go("/")} />
      </div>
    </EntrancePage>
  );
}
