/** The encoder is a twentieth of the first page's script, and the front page shows no code. */
import { lazy } from "./lazy";

export const QrLink = lazy(async () => (await import("./qr")).QrLink);
export const QrCode = lazy(async () => (await import("./qr")).QrCode);
