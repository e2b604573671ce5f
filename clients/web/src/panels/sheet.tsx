import { useLayoutEffect, useRef } from "preact/hooks";
import { ink } from "../draw/palette";
import { isCell, isUsable, nodesOf } from "../scene/nodes";
import type { NodeOf, PanelOf } from "../scene/types";
import { t } from "../texts/t";
import { handle, type SceneContext } from "./context";
import { Row } from "./rows";

const rowsOf = ({ nodes = [] }: PanelOf<"sheet">) => nodes.filter((node) => node.is === "row");
const widthOf = (rows: NodeOf<"row">[]) => Math.max(0, ...rows.map((row) => row.cells.length));

export function Sheet({ sheet, scene }: { sheet: PanelOf<"sheet">; scene: SceneContext }) {
  const nodes = sheet.nodes ?? [];
  const rows = rowsOf(sheet);
  const page = useRef<HTMLDivElement>(null);
  const flawed = nodesOf(sheet).some((node) => node.mark === "wrong");
  useLayoutEffect(() => {
    page.current?.querySelector("[data-mark=wrong]")?.scrollIntoView({ block: "center" });
  }, [flawed]);
  // What is played with comes before a title and a preamble, where there is no room for all.
  useLayoutEffect(() => {
    const sheet = page.current as HTMLElement;
    const row = sheet.querySelector(".whole")?.closest("tr");
    if (row) sheet.scrollTop += row.getBoundingClientRect().top - sheet.getBoundingClientRect().top;
  }, []);
  return (
    <div
      ref={page}
      class={`sheet paper ${rows.length > 9 ? "long" : ""} ${widthOf(rows) > 4 ? "wide" : ""}`}
      data-panel={sheet.id}
      role="group"
      tabIndex={0}
      aria-label={scene.say(sheet.title) || t("notebook")}
    >
      {sheet.title && <h2>{scene.say(sheet.title)}</h2>}
      <Rows rows={rows} columns={widthOf(rows)} scene={scene} />
      <Row nodes={nodes.filter((node) => node.is !== "row")} height={34} room={240} scene={scene} />
    </div>
  );
}

/** The end of a sheet that lies in the notebook. Screen readers have the whole of it there. */
export function SheetEnd({ sheet, scene }: { sheet: PanelOf<"sheet">; scene: SceneContext }) {
  const rows = rowsOf(sheet);
  const plain = rows.filter((row) => row.style !== "head" && row.style !== "total");
  const shown = rows.filter((row) => !plain.slice(0, -1).includes(row));
  return (
    <div class="sheet stub paper" aria-hidden="true">
      <Rows rows={shown} columns={widthOf(rows)} scene={scene} />
    </div>
  );
}

function Rows({ rows, columns, scene }: { rows: NodeOf<"row">[]; columns: number; scene: SceneContext }) {
  const lines = rows.map((row) => <SheetRow key={row.id} row={row} columns={columns} scene={scene} />);
  return (
    <table>
      <tbody>{lines}</tbody>
    </table>
  );
}

function SheetRow({ row, columns, scene }: { row: NodeOf<"row">; columns: number; scene: SceneContext }) {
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
