/** Most visits need none of this folder, so it is a script of its own. The rest of the page imports only this file. */
import { lazy } from "../widgets/lazy";

export const ReplayPage = lazy(async () => (await import("./page")).ReplayPage);
