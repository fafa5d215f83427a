import { about, eachGame } from "../games";
import type { Calendar, CalendarDay } from "../generated/protocol";
import { query } from "../net/api";
import { useDocument } from "../net/useDocument";
import { Pending } from "../shell/Interlude";
import { Page } from "../shell/Page";
import { parameter } from "../shell/router";
import { Tabs } from "../ui/Choice";
import { Icon } from "../ui/Icon";
import { count, dayText } from "../ui/words";

const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];

/** A date in or near a month, where days and months may overflow as they do in `Date.UTC`. */
function dateIn(month: string, day: number, monthsOn = 0): Date {
  const [year = 0, number = 0] = month.split("-").map(Number);
  return new Date(Date.UTC(year, number - 1 + monthsOn, day));
}

export function CalendarPage({ game }: { game: string }) {
  const path = `/daily/${game}/calendar`;
  const calendar = useDocument<Calendar>(query(`/api${path}`, { month: parameter("month") }));
  if (!calendar.value) return <Pending {...calendar} />;

  const { month, today, days } = calendar.value;
  const neighbour = (on: number) =>
    `${path}?month=${dateIn(month, 1, on).toISOString().slice(0, 7)}`;
  const length = dateIn(month, 0, 1).getUTCDate();
  const dates = Array.from({ length }, (_, day) =>
    dateIn(month, day + 1)
      .toISOString()
      .slice(0, 10),
  );
  return (
    <Page title={`Past days of ${about(game).title}`} narrow>
      <div>
        <h1>Past days</h1>
        <p class="muted">Open a day to see its final board, or to practise its deal unranked.</p>
      </div>
      <Tabs label="Game" links={eachGame((to) => `/daily/${to}/calendar`)} current={path} />
      <section class="panel">
        <div class="month">
          <a class="button round" href={neighbour(-1)} aria-label="Previous month">
            <Icon name="left" />
          </a>
          <h2>{dayText(`${month}-01`, { month: "long", year: "numeric" })}</h2>
          {!today.startsWith(month) && (
            <a class="button round" href={neighbour(1)} aria-label="Next month">
              <Icon name="right" />
            </a>
          )}
        </div>
        <div class="calendar" style={{ "--first": dateIn(month, 0).getUTCDay() + 1 }}>
          {WEEKDAYS.map((name) => (
            <small key={name} aria-hidden="true">
              {name}
            </small>
          ))}
          {dates.map((date) => (
            <Square
              key={date}
              game={game}
              date={date}
              today={date === today}
              day={days.find((day) => day.date === date)}
            />
          ))}
        </div>
        <p class="muted">
          {days.length ? "A tick marks each day that you played." : "No deals in this month."}
        </p>
      </section>
    </Page>
  );
}

interface SquareProps {
  game: string;
  date: string;
  today: boolean;
  day?: CalendarDay;
}

function Square({ game, date, today, day }: SquareProps) {
  const number = Number(date.slice(8));
  if (!day && !today) return <span>{number}</span>;
  const label = [dayText(date), count(day?.total ?? 0, "player"), day?.played && "played"];
  return (
    <a
      href={query(`/daily/${game}`, { date: today ? null : date })}
      aria-current={today && "date"}
      aria-label={label.filter(Boolean).join(", ")}
    >
      {number}
      {day?.played && <Icon name="check" />}
    </a>
  );
}
