import { useEffect, useState } from "preact/hooks";
import { useSession } from "../app/context";
import { Refusal } from "../wire/connection";

type Answer<Result> = [result: Result | undefined, refresh: () => void, refusal: Refusal | undefined];

/** The answer to a request that only reads. With `everyMs` it is asked again and again. */
export function useAnswer<Result>(type: string, fields: object = {}, everyMs?: number): Answer<Result> {
  const session = useSession();
  const key = JSON.stringify([type, fields]);
  const [answer, setAnswer] = useState<{ key: string; result?: Result; refusal?: Refusal }>();
  const [round, setRound] = useState(0);
  // Only a look at a table needs no nick.
  const possible = session.ready && (type === "peek" || Boolean(session.nick));
  useEffect(() => {
    if (!possible) return;
    let [wanted, timer] = [true, 0];
    const ask = async (first: boolean) => {
      try {
        if (first || !document.hidden) {
          const result = await session.request<Result>(type, fields);
          // The server leaves an empty list out.
          if (wanted) setAnswer({ key, result: result ?? ([] as Result) });
        }
      } catch (refusal) {
        if (!(refusal instanceof Refusal)) throw refusal;
        if (wanted && refusal.code !== "offline") setAnswer({ key, refusal });
      }
      if (wanted && everyMs) timer = window.setTimeout(() => ask(false), everyMs);
    };
    void ask(true);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [key, possible, round]);
  const current = answer?.key === key ? answer : undefined;
  return [current?.result, () => setRound((round) => round + 1), current?.refusal];
}
