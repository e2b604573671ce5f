import { useLayoutEffect, useRef } from "preact/hooks";
import { ink } from "../draw/palette";
import { isCell, isUsable, nodesOf } from "../scene/nodes";
import type { NodeOf, PanelOf } from "../scene/types";
import { t } from "../texts/t";
import { Row } from "./rows";
import { handle, type Surroundings } from "./surroundings";

export function Sheet({ sheet, scene }: { sheet: PanelOf<"sheet">; scene: Surroundings }) {
  const nodes = sheet.nodes ?? [];
  const rows = nodes.filter((node) => node.is === "row");
  const columns = Math.max(0, ...rows.map((row) => row.cells.length));
  const page = useRef<HTMLDivElement>(null);
  const flawed = nodesOf(sheet).some((node) => node.mark === "wrong");
  useLayoutEffect(() => {
    page.current?.querySelector("[data-mark=wrong]")?.scrollIntoView({ block: "center" });
  }, [flawed]);
  return (
    <div
      ref={page}
      class={`sheet paper ${rows.length > 9 ? "long" : ""} ${columns > 4 ? "wide" : ""}`}
      data-panel={sheet.id}
      role="group"
      tabIndex={0}
      aria-label={scene.say(sheet.title) || t("notebook")}
    >
      {sheet.title && <h2>{scene.say(sheet.title)}</h2>}
      <table>
        <tbody>
          {rows.map((row) => (
            <Line key={row.id} row={row} columns={columns} scene={scene} />
          ))}
        </tbody>
      </table>
      <Row nodes={nodes.filter((node) => node.is !== "row")} height={34} room={240} scene={scene} />
    </div>
  );
}

/** The end of a sheet that lies in the notebook. Screen readers have the whole of it there. */
export function Stub({ sheet, scene }: { sheet: PanelOf<"sheet">; scene: Surroundings }) {
  const rows = (sheet.nodes ?? []).filter((node) => node.is === "row");
  const plain = rows.filter((row) => row.style !== "head" && row.style !== "total");
  const columns = Math.max(0, ...rows.map((row) => row.cells.length));
  return (
    <div class="sheet stub paper" aria-hidden="true">
      <table>
        <tbody>
          {rows
            .filter((row) => !plain.slice(0, -1).includes(row))
            .map((row) => (
              <Line key={row.id} row={row} columns={columns} scene={scene} />
            ))}
        </tbody>
      </table>
    </div>
  );
}

function Line({ row, columns, scene }: { row: NodeOf<"row">; columns: number; scene: Surroundings }) {
  return (
    <tr class={row.style} data-mark={row.mark} style={{ color: row.tone && ink(row.tone) }}>
      {row.cells.map((entry, column) => {
        const cell = isCell(entry) ? entry : undefined;
        const text = scene.say(isCell(entry) ? entry.text : entry);
        const Tag = row.style === "head" && text ? "th" : "td";
        const node = cell && isUsable(cell) ? cell : row;
        const use = handle(node, scene.controls);
        // The whole of a row can be clicked, but it is one button to keys and screen readers.
        const label =
          node === row && row.cells.map((one) => scene.say(isCell(one) ? one.text : one)).join(" ");
        return (
          <Tag
            key={cell?.id ?? column}
            class={text.length > 14 ? "prose" : undefined}
            colSpan={column === row.cells.length - 1 ? columns - column : 1}
            data-mark={cell?.mark}
            style={{ color: cell?.tone && ink(cell.tone) }}
          >
            {use && (node === cell || column === 0) ? (
              <button
                type="button"
                class={node === row ? "whole" : undefined}
                aria-label={scene.say(node.label) || label || text || node.token}
                {...use}
              >
                {text}
              </button>
            ) : (
              text
            )}
          </Tag>
        );
      })}
    </tr>
  );
}
