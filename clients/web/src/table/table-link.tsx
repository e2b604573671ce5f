import { hasServer } from "../app/address";
import { t } from "../texts/t";
import { QrCode } from "../widgets/lazy-qr";
import { LinkField } from "../widgets/link";
import type { TableInfo } from "../wire/messages";

/** Its link lets somebody sit down. */
export const hasLink = ({ peer, access }: TableInfo) =>
  peer ? Boolean(peer.link && peer.free_seats) : hasServer && access !== "invitation";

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
