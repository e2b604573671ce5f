import { useState } from "preact/hooks";
import { Leaf } from "../pages/leaf";
import { session } from "../session";
import { t } from "../texts/t";
import { download } from "../widgets/download";
import { Button, Field, Form, type Values } from "../widgets/form";
import { GameChoice } from "./choosing";

const BOM = "\ufeff";

/** Results as CSV: one's own, or with `anyones` those of any player. */
export function Results({ anyones }: { anyones?: boolean }) {
  const [game, setGame] = useState("");
  const fetch = async ({ player = session.nick ?? "", since, until }: Values) => {
    const filled = Object.entries({ player: player.trim(), game, since, until }).filter(([, value]) => value);
    const csv = await session.request<string>("results", Object.fromEntries(filled));
    // Spreadsheets need the mark to read UTF-8, and a decoder may have swallowed it.
    download("spieltisch-results.csv", "text/csv", csv.startsWith(BOM) ? csv : BOM + csv);
  };
  return (
    <Leaf title={t("results")}>
      <Form onSend={fetch}>
        <GameChoice name="results-game" game={game} all onChange={setGame} />
        {anyones && <Field label={t("player")} name="player" maxLength={40} placeholder={t("everybody")} />}
        <div class="pair">
          <Field label={t("since")} name="since" type="date" />
          <Field label={t("until")} name="until" type="date" />
        </div>
        <Button name="results" label={t("download_csv")} />
      </Form>
    </Leaf>
  );
}
