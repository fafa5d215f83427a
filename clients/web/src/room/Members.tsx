import { scoreText } from "../games";
import type { BotLevel, MemberView, RoomView } from "../generated/protocol";
import { me } from "../net/identity";
import { request } from "../net/link";
import { Action } from "../ui/Action";
import { Icon } from "../ui/Icon";
import { Who } from "../ui/Name";
import { useSliding } from "../ui/useSliding";
import { count } from "../ui/words";

const LEVELS: BotLevel[] = ["easy", "medium", "hard"];

interface Props {
  room: RoomView;
  /** Whether the viewer may add and remove bots. */
  hosting?: boolean;
}

/** Who is in the room and, once a round has been played, the tally. */
export function Members({ room, hosting }: Props) {
  const tallied = room.members.some(({ played }) => played > 0);
  const members = room.members.toSorted((one, other) => other.wins - one.wins);
  const list = useSliding<HTMLOListElement>(members.map(({ player }) => player));
  return (
    <section class="panel">
      <h2>{tallied ? "Tally" : count(members.length, "racer")}</h2>
      <ol class="rows" ref={list} aria-label="Members" data-crowd={members.length > 8}>
        {members.map((member) => (
          <li key={member.player}>
            <span class="grow">
              <Who {...member} you={member.player === me.value?.player} />
              <small>{remarks(room, member)}</small>
            </span>
            {member.ready && member.racer === "human" && <span class="chip accent">ready</span>}

            {hosting && member.level && (
              <Action
                class="button round quiet"
                label={`Remove ${member.name}`}
                act={() => request({ type: "remove_bot", player: member.player })}
              >
                <Icon name="close" />
              </Action>
            )}
            {tallied && <b>{count(member.wins, "win")}</b>}
          </li>
        ))}
      </ol>
      {hosting && (
        <fieldset class="row bots">
          <legend>Add a bot</legend>
          {LEVELS.map((level) => (
            <Action
              key={level}
              class="button small"
              act={() => request({ type: "add_bot", level })}
            >
              {level}
            </Action>
          ))}
        </fieldset>
      )}
    </section>
  );
}

function remarks({ host, game }: RoomView, { player, present, played, best }: MemberView): string {
  const all = [
    player === host && "host",
    !present && "away",
    played > 0 && `played ${played}`,
    best && `best ${scoreText(game, best)}`,
  ];
  return all.filter(Boolean).join(" · ");
}
