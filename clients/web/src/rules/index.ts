// The predictor, which lets a move show before the server has judged it.

import type { GameName } from "../generated/facts";
import type { Rules } from "./base";
import { canfield } from "./canfield";
import { golf } from "./golf";

const RULES: Record<GameName, Rules> = { golf, canfield };

export function rulesOf(game: string): Rules {
  return RULES[game as GameName];
}
