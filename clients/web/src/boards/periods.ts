import type { BoardView, Period } from "../generated/protocol";
import { dayText } from "../ui/words";

export const PERIODS: Record<Period, string> = {
  daily: "Daily",
  weekly: "Weekly",
  alltime: "All time",
};

/** What a board counts. */
export function scope({ period, date }: BoardView): string {
  if (!date) return "Each player’s best solo run";
  return period === "daily" ? dayText(date) : `Best solo runs, week of ${dayText(date)}`;
}
