import { useState } from "preact/hooks";
import { Leaf, LeafPage } from "../pages/leaf";
import { session } from "../session";
import { headline } from "../table/result";
import { t } from "../texts/t";
import { useAnswer } from "../widgets/answer";
import { download } from "../widgets/download";
import { Button } from "../widgets/form";
import { Tool } from "../widgets/icon";
import { Link } from "../widgets/link";
import { dayAndTime } from "../widgets/time";
import type { PastMatch } from "../wire/lobby";
import { Results } from "./results";

/** How many matches the server sends at a time. */
const PAGE = 30;

export function RecordTool({ match }: { match: number }) {
  const fetch = async () =>
    download(`spieltisch-${match}.json`, "application/json", await session.request("record", { match }));
  return <Tool name="record" icon="download" label={t("record")} onClick={() => session.attempt(fetch)} />;
}

export function MatchesPage() {
  return (
    <LeafPage title={t("matches")} needs="player">
      <Leaf>
        <div>
          <Matches />
        </div>
      </Leaf>
      <Results />
    </LeafPage>
  );
}

function Matches({ before }: { before?: number }) {
  const [matches] = useAnswer<PastMatch[]>("matches", { before });
  const [more, setMore] = useState(false);
  if (!matches) return null;
  return (
    <>
      {!matches.length && !before && <p class="faint">{t("no_matches")}</p>}
      <ul class="rows past">
        {matches.map(({ id, game, players, seat, ended, outcome }) => (
          <li key={id}>
            <Link to={`/m/${id}`}>
              <strong>{session.game(game)?.title ?? game}</strong> ·{" "}
              {headline(outcome, seat, session.phrasebook(undefined, players))}
              <small>
                {dayAndTime(ended)} · <bdi>{players.join(", ")}</bdi>
              </small>
            </Link>
            <RecordTool match={id} />
          </li>
        ))}
      </ul>
      {more ? (
        <Matches before={matches[matches.length - 1].id} />
      ) : (
        matches.length === PAGE && (
          <Button name="earlier" label={t("earlier")} onClick={() => setMore(true)} />
        )
      )}
    </>
  );
}
