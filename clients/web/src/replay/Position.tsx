import type { Frame, Move, Replay } from "../generated/protocol";
import { settings } from "../shell/settings";
import { StillTable } from "../table/StillTable";
import { moveWords } from "../table/words";

interface Props {
  /** With whole frames. */
  replay: Replay;
  frame: number;
  highlight?: Move;
}

function at({ replay, frame }: Props) {
  const { deal, piles } = replay.frames[frame] as Frame;
  return { game: replay.result.game, deck: replay.decks[deal - 1] ?? [], piles, deal };
}

export function Position(props: Props) {
  return (
    <div class="position felt">
      <StillTable {...at(props)} highlight={props.highlight} options={settings.value} />
    </div>
  );
}

/** A move in words, as made from one frame of a replay. */
export function describe(replay: Replay, frame: number, move: Move): string {
  const { game, deck, piles } = at({ replay, frame });
  return moveWords(game, deck, piles, move);
}
