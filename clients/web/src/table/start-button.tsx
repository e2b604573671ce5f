import { useTableState } from "../app/context";
import { t } from "../texts/t";
import { Button } from "../widgets/form";

/** It waits until no player is `missing`. */
export function StartButton({ missing }: { missing: number }) {
  const { request } = useTableState();
  return (
    <Button name="start" primary disabled={missing > 0} label={t("start")} onClick={() => request("start")} />
  );
}
