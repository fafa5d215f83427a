import type { GameName } from "../../generated/facts";
import type { Layout } from "./base";
import { canfield } from "./canfield";
import { golf } from "./golf";

const LAYOUTS: Record<GameName, Layout> = { golf, canfield };

export function layoutOf(game: string): Layout {
  return LAYOUTS[game as GameName];
}
