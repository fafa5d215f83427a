// The one leaderboard that the page follows.
import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { BoardView, Follow, Period, Standing } from "../generated/protocol";
import { link, listen, request, Wish } from "./link";
import type { Refusal } from "./refusal";

export interface Followed {
  board?: BoardView;
  standing?: Standing;
  refusal?: Refusal;
}

const followed = signal<Followed>({});
const wish = new Wish<Follow>((refusal) => (followed.value = { refusal }));

/** A leaderboard and the player's place on it, as the server pushes them. */
export function useBoard(period: Period, game: string, date?: string | null): Followed {
  useLayoutEffect(() => {
    const message: Follow = { type: "follow", period, game, date };
    wish.message = message;
    followed.value = {};
    wish.renew();
    return () => {
      if (wish.message !== message) return;
      wish.message = null;
      if (link.value === "up") request({ type: "unfollow" }).catch(() => {});
    };
  }, [period, game, date]);
  const { board } = followed.value;
  return !board || shows(board, { period, game, date }) ? followed.value : {};
}

function shows(board: BoardView, { period, game, date }: Omit<Follow, "type">): boolean {
  const sameDay = period !== "daily" || !date || board.date === date;
  return board.period === period && board.game === game && sameDay;
}

listen({
  board({ board }) {
    if (wish.message && shows(board, wish.message)) followed.value = { ...followed.value, board };
  },
  playing({ total, playing, live }) {
    const { board } = followed.value;
    if (board) followed.value = { ...followed.value, board: { ...board, total, playing, live } };
  },
  standing: (standing) => (followed.value = { ...followed.value, standing }),
});
