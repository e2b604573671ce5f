import { useState } from "preact/hooks";
import { useRouter, useSession } from "../app/context";
import { BotLevel, usualBot } from "../pages/options";
import { Dialog } from "../widgets/dialog";
import { Button, Form } from "../widgets/form";
import type { GameInfo } from "../wire/messages";
import { t } from "./t";

interface Props {
  game: GameInfo;
  match: number;
  inputs: number;
  onClose(): void;
}

export function PlayOnDialog({ game, match, inputs, onClose }: Props) {
  const { request } = useSession();
  const router = useRouter();
  const [level, setLevel] = useState(usualBot(game));
  const go = async () => router.showTable(await request("play_on", { match, inputs, level }));
  return (
    <Dialog title={t("review.play_on")} onClose={onClose}>
      <Form onSend={go}>
        <p>{t("review.play_on_help")}</p>
        <BotLevel game={game} value={level} onChange={setLevel} />
        <Button name="play-on-start" primary label={t("review.play_on_start")} />
      </Form>
    </Dialog>
  );
}
