import { useState } from "preact/hooks";
import { useCatalog, useRouter, useSession } from "../app/context";
import { AddBot } from "../table/add-bot";
import { Dialog } from "../widgets/dialog";
import { Button, Form, type Values, WordForm } from "../widgets/form";
import { Tool } from "../widgets/icon";
import { askFirst } from "../widgets/menu";
import type { PlayerInfo, TournamentInfo, TournamentView } from "../wire/messages";
import { t } from "./t";
import { TermsForm } from "./terms-form";
import { playerOf, playersIn } from "./words";

/** The controls of whoever runs the tournament. */
export function Organiser({ view }: { view: TournamentView }) {
  const { request } = useSession().tournament;
  const router = useRouter();
  const [shown, setShown] = useState<"terms" | "players" | "hand-over">();
  const { tournament, you } = view;
  const { phase, terms, round = 0, obstacle } = tournament;
  if (phase === "over" || !you.organising) return null;
  const inRounds = terms.format !== "evening";
  const close = () => setShown(undefined);
  const send: typeof request = (type, fields) => request(type, fields).then(close);
  const opener = (name: typeof shown & string, label: string) => (
    <Button name={`tournament-${name}`} label={label} onClick={() => setShown(name)} />
  );
  const asking = (step: "end_round" | "end" | "delete", run: () => unknown) => {
    const label = t(`tournament.${step}`);
    const ask = () => askFirst(label, t(`tournament.${step}_question`), run);
    return <Button key={step} name={`tournament-${step}`} label={label} onClick={ask} />;
  };
  const remove = () => request("end_tournament").then(() => router.go("/tournaments", "replace"));
  return (
    <section class="section paper organiser">
      <h2>{t("tournament.organising")}</h2>
      {inRounds && (phase === "open" || phase === "break") && (
        <Button
          name="start-round"
          primary
          disabled={Boolean(obstacle)}
          label={t("tournament.start_round", { round: round + 1 })}
          onClick={() => request("start_round")}
        />
      )}
      <div class="choices">
        {inRounds && (phase === "open" || you.presiding) && opener("players", t("tournament.players"))}
        {opener("terms", t("tournament.change"))}
        {opener("hand-over", t("tournament.hand_over"))}
        {you.presiding && inRounds && phase === "playing" && asking("end_round", () => request("end_round"))}
        {phase === "open"
          ? asking("delete", remove)
          : (you.presiding || !inRounds) && asking("end", () => request("end_tournament"))}
      </div>
      {inRounds && !you.presiding && <p class="faint">{t("tournament.not_presiding")}</p>}
      {shown === "terms" && (
        <Dialog title={t("tournament.change")} onClose={close}>
          <TermsForm
            first={terms}
            stage={phase === "open" ? "open" : "begun"}
            onSend={(terms) => send("change_tournament", { terms })}
          >
            <Button name="save-terms" primary label={t("save")} />
          </TermsForm>
        </Dialog>
      )}
      {shown === "players" && <PlayersDialog tournament={tournament} onClose={close} />}
      {shown === "hand-over" && (
        <Dialog title={t("tournament.hand_over")} onClose={close}>
          <p>{t("tournament.hand_over_help")}</p>
          <WordForm
            name="successor"
            button={t("tournament.hand_over")}
            onWord={(nick) => send("hand_over_tournament", { nick })}
          />
        </Dialog>
      )}
    </section>
  );
}

function PlayersDialog({ tournament, onClose }: { tournament: TournamentInfo; onClose(): void }) {
  const { request } = useSession().tournament;
  const { terms, phase } = tournament;
  const game = useCatalog().game(terms.game);
  const present = playersIn(tournament);
  const drawPlayer = ({ number, nick, bot }: PlayerInfo) => {
    const label = t("remove", { nick });
    const remove = () => request("leave_tournament", { player: number });
    const question = t(`tournament.${phase === "open" ? "bar" : "remove"}_question`, { nick });
    const ask = () => askFirst(label, question, remove);
    return (
      <li key={number}>
        <bdi>{nick}</bdi>
        <Tool
          name="remove-player"
          icon="close"
          label={label}
          onClick={bot && phase === "open" ? remove : ask}
        />
      </li>
    );
  };
  return (
    <Dialog title={t("tournament.players")} onClose={onClose}>
      {game && <AddBot game={game} onAdd={(level) => request("enter_bot", { level })} />}
      <ul class="rows roster">{present.map(drawPlayer)}</ul>
      {["series", "swiss"].includes(terms.format) && present.length > 2 && (
        <KeptApart tournament={tournament} present={present} />
      )}
    </Dialog>
  );
}

function KeptApart({ tournament, present }: { tournament: TournamentInfo; present: PlayerInfo[] }) {
  const { request } = useSession().tournament;
  const add = ({ who, whom }: Values) => request("keep_apart", { players: [Number(who), Number(whom)] });
  const drawPair = (players: [number, number]) => {
    const nicks = players.map((number) => playerOf(tournament, number)?.nick).join(" + ");
    const undo = () => request("keep_apart", { players, undo: true });
    return (
      <li key={players.join()}>
        <bdi>{nicks}</bdi>
        <Tool name="undo-apart" icon="close" label={t("remove", { nick: nicks })} onClick={undo} />
      </li>
    );
  };
  const drawChoice = (name: "who" | "whom") => (
    <select name={name} required aria-label={t(`tournament.apart.${name}`)}>
      <option value="">{t(`tournament.apart.${name}`)}</option>
      {present.map(({ number, nick }) => (
        <option key={number} value={number}>
          {nick}
        </option>
      ))}
    </select>
  );
  return (
    <Form onSend={add}>
      <h3>{t("tournament.apart")}</h3>
      <p class="faint">{t("tournament.apart_help")}</p>
      <ul class="rows roster">{tournament.apart?.map(drawPair)}</ul>
      <div class="pair">
        {drawChoice("who")}
        {drawChoice("whom")}
        <Button name="keep-apart" label={t("tournament.apart")} />
      </div>
    </Form>
  );
}
