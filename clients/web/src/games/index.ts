import { GAMES, type GameFacts, type GameName } from "../generated/facts";
import { stored } from "../net/stored";
import { count, timeText } from "../ui/words";
import { canfield } from "./canfield";
import { golf } from "./golf";
import type { Guide } from "./guide";

const GUIDES: Record<GameName, Guide> = { golf, canfield };

export const GAME_NAMES = Object.keys(GAMES);

/** The game last chosen on the home page. */
export const favourite = stored<string>("localStorage", "game", "golf");

export function about(game: string): GameFacts & Guide {
  return { ...GAMES[game as GameName], ...GUIDES[game as GameName] };
}

/** Each game's title, beside a value made from its name. */
export function eachGame(value = (game: string) => game): [string, string][] {
  return GAME_NAMES.map((game) => [value(game), about(game).title]);
}

export interface Scored {
  cards: number;
  score?: number | null;
}

/** The time of a win in a timed game, otherwise the cards. */
export function scoreText(game: string, { cards, score }: Scored): string {
  return about(game).timed && score != null ? timeText(score) : count(cards, "card");
}

/** Negative when `one` ranks above `other`, and zero when they share a rank. */
export function compare(game: string, one: Scored, other: Scored): number {
  const time = ({ score }: Scored) => (about(game).timed ? (score ?? 0) : 0);
  return other.cards - one.cards || time(one) - time(other);
}
