import { Action } from "../ui/Action";
import { Meter } from "../ui/Figures";
import { Name } from "../ui/Name";
import type { Reviewed } from "./TurningPoint";

const RIVALS_SHOWN = 5;

/** The review of a game of many deals: what each gave, against what it could have given. */
export function DealByDeal({ replay, review, practise }: Reviewed) {
  const { best } = review;
  const scores = review.scores.slice(0, 1 + RIVALS_SHOWN);
  const deals = scores[0]?.cards ?? [];
  const most = Math.max(...best.map(Number), ...scores.flatMap(({ cards }) => cards));
  return (
    <>
      <p class="note">
        The best possible was found with the stock in view, which no player has. Treat it as a
        ceiling.
      </p>
      {deals.map((_, index) => (
        <section key={index} class="panel">
          <header>
            <h2>Deal {index + 1}</h2>
            <Action
              class="button small"
              act={() => practise(replay.frames.findIndex(({ deal }) => deal === index + 1))}
            >
              Practise deal {index + 1}
            </Action>
          </header>
          <dl class="histogram">
            {scores.map(({ run, name, cards }, seat) => (
              <div key={run} data-you={seat === 0}>
                <dt>{seat === 0 && replay.yours ? "You" : <Name>{name}</Name>}</dt>
                <dd>
                  <Meter share={(cards[index] ?? 0) / most} />
                  {cards[index] ?? "not reached"}
                </dd>
              </div>
            ))}
            <div class="ceiling">
              <dt>Best possible</dt>
              <dd>
                <Meter share={(best[index] ?? 0) / most} />
                {best[index] ?? "the solver cannot tell"}
              </dd>
            </div>
          </dl>
        </section>
      ))}
    </>
  );
}
