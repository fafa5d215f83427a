import { about, scoreText } from "../games";
import type { Day, Result } from "../generated/protocol";
import { publicUrl } from "../ui/Share";

const SQUARES = 10;

/** A result to paste into a chat. It names no card and no move. */
export function shareText(day: Day, result: Result, place: string | null): string {
  const { game, date, you, streak, total } = day;
  const facts = [scoreText(game, result), place, streak > 1 && `${streak}-day streak`];
  const filled = Math.round(((you?.percentile ?? 0) / 100) * SQUARES);
  const lines = [
    `Samedeal ${about(game).title} ${date}`,
    facts.filter(Boolean).join(" · "),
    place && total > 1 && "🟨".repeat(filled) + "⬜".repeat(SQUARES - filled),
    publicUrl(`/daily/${game}`),
  ];
  return lines.filter(Boolean).join("\n");
}
