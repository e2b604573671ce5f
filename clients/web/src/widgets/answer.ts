import { useEffect, useState } from "preact/hooks";
import { useSession } from "../app/context";
import { type Fields, Refusal, type RequestType } from "../wire/connection";
import type { Results } from "../wire/messages";

type Answer<Result> = [result: Result | undefined, refresh: () => void, refusal: Refusal | undefined];

/** What may be asked without a nick. */
const PUBLIC = [
  "peek",
  "peek_device_link",
  "leaderboards",
  "board_days",
  "locked_levels",
  "tournament_round",
  "packs",
];

/** The answer to a request that only reads. */
export function useAnswer<Type extends RequestType>(
  type: Type,
  fields?: Fields<Type>,
): Answer<Results[Type]> {
  type Result = Results[Type];
  const session = useSession();
  const key = JSON.stringify([type, fields]);
  const [answer, setAnswer] = useState<{ key: string; result?: Result; refusal?: Refusal }>();
  const [round, setRound] = useState(0);
  const signedIn = Boolean(session.nick);
  const possible = session.ready && (signedIn || PUBLIC.includes(type));
  useEffect(() => {
    if (!possible) return;
    let wanted = true;
    session.request(type, fields).then(
      // The server leaves an empty list out.
      (result) => wanted && setAnswer({ key, result: result ?? ([] as unknown as Result) }),
      (refusal) => {
        if (!(refusal instanceof Refusal)) throw refusal;
        if (wanted && refusal.code !== "offline") setAnswer({ key, refusal });
      },
    );
    return () => {
      wanted = false;
    };
  }, [key, possible, signedIn, round]);
  const current = answer?.key === key ? answer : undefined;
  return [current?.result, () => setRound((round) => round + 1), current?.refusal];
}
