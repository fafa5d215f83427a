import { about, scoreText } from "../games";
import type { Replay, Review } from "../generated/protocol";
import { open, room } from "../net/place";
import { useDocument } from "../net/useDocument";
import { Interlude, Pending } from "../shell/Interlude";
import { Page } from "../shell/Page";
import { Action } from "../ui/Action";
import { Icon } from "../ui/Icon";
import { Name } from "../ui/Name";
import { DealByDeal } from "./DealByDeal";
import { TurningPoint } from "./TurningPoint";
import { whole } from "./timeline";

export function ReviewPage({ id }: { id: string }) {
  const replay = useDocument<Replay>(`/api/runs/${id}/replay`);
  const review = useDocument<Review>(`/api/runs/${id}/review`);
  if (review.refusal && !review.value) return <Pending {...review} />;
  if (!replay.value) return <Pending {...replay} />;
  if (!review.value) return <Interlude title="The solver is looking" waiting />;

  const { name, result } = replay.value;
  const { game } = result;
  const practise = (moves: number) => open({ type: "practise", game, run: id, moves });
  return (
    <Page title="Review" narrow>
      <div>
        <h1>Review: {scoreText(game, result)}</h1>
        <p class="muted">
          {about(game).title}, played by <Name>{name}</Name>
        </p>
      </div>
      {about(game).timed ? (
        <TurningPoint replay={whole(replay.value)} review={review.value} practise={practise} />
      ) : (
        <DealByDeal replay={replay.value} review={review.value} practise={practise} />
      )}
      <div class="row">
        <a class="button" href={`/runs/${id}`}>
          <Icon name="play" /> Replay
        </a>
        <Action act={() => practise(0)}>Practise from the start</Action>
      </div>
      {room.value?.mode === "race" && (
        <p class="muted">Practising takes you out of the room, whose link will bring you back.</p>
      )}
    </Page>
  );
}
