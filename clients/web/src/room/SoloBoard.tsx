import { Board } from "../boards/Board";
import { useBoard } from "../net/useBoard";

export function SoloBoard({ game }: { game: string }) {
  return (
    <section class="panel">
      <header>
        <h2>This week’s best</h2>
        <a href={`/boards/weekly/${game}`}>Full board</a>
      </header>
      <Board {...useBoard("weekly", game)} rows={5} />
    </section>
  );
}
