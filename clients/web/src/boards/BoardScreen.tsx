import { about } from "../games";
import type { Period } from "../generated/protocol";
import { useBoard } from "../net/useBoard";
import { BigScreen } from "../shell/BigScreen";
import { parameter } from "../shell/router";
import { Board, Playing } from "./Board";
import { scope } from "./periods";

export function BoardScreen({ period, game }: { period: Period; game: string }) {
  const { board, refusal } = useBoard(period, game, parameter("date"));
  const { title } = about(game);
  return (
    <BigScreen title={`${title} leaderboard`} join={`/daily/${game}`}>
      <header>
        <div>
          <p class="eyebrow">{board && scope(board)}</p>
          <h1>{title}</h1>
        </div>
      </header>
      <div class="abreast">
        <Board board={board} refusal={refusal} rows={10} />
        <Playing board={board} rows={8} />
      </div>
    </BigScreen>
  );
}
