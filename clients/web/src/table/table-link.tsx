import { hasServer } from "../app/address";
import { t } from "../texts/t";
import { QrCode } from "../widgets/lazy-qr";
import { LinkField } from "../widgets/link";
import type { GameInfo, TableInfo } from "../wire/messages";

/** Somebody could still sit down by its link. */
export const invitesByLink = ({ peer, access, seats }: TableInfo, game: GameInfo) =>
  peer
    ? Boolean(peer.link && peer.free_seats)
    : hasServer && access !== "invitation" && seats.length < game.seats[1];

export function TableLink({ table: { id, peer }, title }: { table: TableInfo; title: string }) {
  const url = peer?.link ?? `${location.origin}/t/${id}`;
  return (
    <div class="table-link">
      <div class="scannable">
        <QrCode text={url} />
        <p>
          {t("link_hint")} {peer && t("peer.keep_open")}
        </p>
      </div>
      <LinkField name="link" label={t("link")} url={url} title={title} />
    </div>
  );
}
