import { useCatalog, useTableState } from "../app/context";
import { labelOf } from "../panels/context";
import { nodesOf, spaced } from "../scene/nodes";
import { t } from "../texts/t";

const GENERAL = ["next", "arrows", "tab", "enter", "hold", "escape"] as const;
const ASSISTS = ["hint", "undo"] as const;

/** How to play without a pointer: the keys of every table, and those of this game's buttons. */
export function Keys({ game }: { game: string }) {
  const catalog = useCatalog();
  const { table, playback } = useTableState();
  const { frame } = playback;
  const scene = { say: catalog.phrasebook(game).say, assets: {}, now: () => 0 };
  const buttons = frame?.scene.panels.flatMap(nodesOf).filter((node) => node.is === "button" && node.key);
  const rows = [
    ...(buttons ?? []).map((node) => [spaced(node.key).join(" / "), labelOf(node, scene)]),
    ...(frame?.state.tick ? [] : [...GENERAL, ...(table?.assists ? ASSISTS : [])]).map((name) => [
      t(`key.${name}`),
      t(`does.${name}`),
    ]),
  ];
  return (
    <details class="rules keys">
      <summary data-action="keys">{t("keyboard")}</summary>
      <table>
        <tbody>
          {rows.map(([key, does]) => (
            <tr key={key}>
              <th scope="row">{key}</th>
              <td>{does}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </details>
  );
}
