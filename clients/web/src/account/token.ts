/** Where the browser keeps the token by which the server knows it. */
import type { TokenStore } from "../session/session";
import { recall, remember } from "../stored";

const RETRY_MS = 1000;

const inLink = () => new URLSearchParams(location.hash.slice(1)).get("token");

/**
 * A local peer puts its token into the link that it prints. That holds for this tab and this machine only,
 * so that no link can take the place of somebody's own account.
 */
function takeFromLink(): string | undefined {
  const token = location.hostname === "127.0.0.1" && inLink();
  if (!token) return recall("token", "sessionStorage");
  remember("token", token, "sessionStorage");
  history.replaceState(null, "", location.pathname);
  return token;
}

/** Waits for a clear answer, since a guest who was taken for a stranger would soon be overwritten. */
async function readCookie(): Promise<string | undefined> {
  const answer = await fetch("/token").catch(() => undefined);
  if (answer && answer.status < 500) return answer.status === 200 ? answer.text() : undefined;
  await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  return readCookie();
}

/** Safari empties a page's storage after a week, but keeps a cookie that the server has set. */
export async function openTokenStore(): Promise<TokenStore> {
  // Such a link loads nothing by itself in a tab that already shows its table.
  addEventListener("hashchange", () => inLink() && location.reload());
  const lent = takeFromLink();
  if (lent) return { read: () => lent, write: (token) => remember("token", token, "sessionStorage") };
  let known = recall<string>("token") ?? (await readCookie());
  return {
    read: () => recall("token") ?? known,
    write(token) {
      known = token;
      remember("token", token);
      const request = token
        ? { method: "PUT", headers: { Authorization: `Bearer ${token}` } }
        : { method: "DELETE" };
      // The next visit writes it again.
      fetch("/token", { ...request, keepalive: true }).catch(() => {});
    },
  };
}
