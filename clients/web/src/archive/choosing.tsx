import { Choice } from "../pages/options";
import { session } from "../session";
import { t } from "../texts/t";

/** The games that are played at tables, by their titles. */
export const tableGames = () =>
  (session.games() ?? []).filter(({ room }) => !room).sort((a, b) => a.title.localeCompare(b.title));

interface Props {
  name: string;
  game: string;
  /** Whether the empty id, for all games, is a choice. */
  all?: boolean;
  onChange(game: string): void;
}

export function GameChoice({ name, game, all, onChange }: Props) {
  return (
    <Choice
      name={name}
      title={t("game")}
      choices={[...(all ? [""] : []), ...tableGames().map(({ id }) => id)]}
      value={game}
      word={(id) => session.game(id)?.title ?? t("home")}
      onChange={onChange}
    />
  );
}
