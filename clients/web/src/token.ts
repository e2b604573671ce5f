/** Where the token is kept by which the server knows this browser. */
import { recall, remember } from "./stored";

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

const lent = takeFromLink();
const shelf = lent ? "sessionStorage" : "localStorage";
// Such a link loads nothing by itself in a tab that already shows its table.
addEventListener("hashchange", () => inLink() && location.reload());

export const keptToken = (): string | undefined => recall<string>("token", shelf) ?? lent;
export const keepToken = (token?: string): void => remember("token", token, shelf);
