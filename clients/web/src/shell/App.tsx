import { Fragment, type VNode } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { BoardScreen } from "../boards/BoardScreen";
import { BoardsPage } from "../boards/BoardsPage";
import { CalendarPage } from "../daily/CalendarPage";
import { DailyPage } from "../daily/DailyPage";
import { favourite, GAME_NAMES } from "../games";
import type { Period } from "../generated/protocol";
import { GhostPage } from "../ghost/GhostPage";
import { HelpPage } from "../help/HelpPage";
import { HomePage } from "../home/HomePage";
import { Refusal } from "../net/refusal";
import { LinkPage } from "../profile/LinkPage";
import { ProfilePage } from "../profile/ProfilePage";
import { ReplayPage } from "../replay/ReplayPage";
import { ReviewPage } from "../replay/ReviewPage";
import { cleanCode } from "../room/code";
import { RoomPage } from "../room/RoomPage";
import { WatchPage } from "../room/WatchPage";
import { Notices } from "../ui/Notices";
import { Interlude, Pending } from "./Interlude";
import { LinkStatus } from "./LinkStatus";
import { address } from "./router";

const GAME = `(${GAME_NAMES.join("|")})`;
const BOARD = `/boards/(daily|weekly|alltime)/${GAME}`;
const ID = "([\\w-]+)";
const ROOM = "/r/([^/]+)";

const ROUTES: [string, (first: string, second: string) => VNode][] = [
  ["", () => <HomePage />],
  [ROOM, (code) => <RoomPage code={cleanCode(code)} />],
  [
    `${ROOM}/(watch|screen)`,
    (code, as) => <WatchPage code={cleanCode(code)} big={as === "screen"} />,
  ],
  [`/daily/${GAME}`, (game) => <DailyPage game={game} />],
  [`/daily/${GAME}/calendar`, (game) => <CalendarPage game={game} />],
  ["/boards", () => <BoardsPage period="daily" game={favourite.value} />],
  [BOARD, (period, game) => <BoardsPage period={period as Period} game={game} />],
  [`${BOARD}/screen`, (period, game) => <BoardScreen period={period as Period} game={game} />],
  [`/runs/${ID}`, (id) => <ReplayPage id={id} />],
  [`/runs/${ID}/review`, (id) => <ReviewPage id={id} />],
  [`/g/${ID}`, (id) => <GhostPage id={id} />],
  ["/me", () => <ProfilePage />],
  ["/link", () => <LinkPage />],
  [`/help/${GAME}`, (game) => <HelpPage game={game} />],
];

function route(path: string): VNode {
  for (const [pattern, page] of ROUTES) {
    const match = path.match(`^${pattern}/?$`);
    if (match) return page(match[1] ?? "", match[2] ?? "");
  }
  return <Pending refusal={new Refusal("not_found", "There is no page at this address.")} />;
}

function Routed({ path }: { path: string }) {
  const [fault] = useErrorBoundary(reportError);
  if (!fault) return route(path);
  return (
    <Interlude title="This page tripped up" text="Your moves are safe on the server.">
      <button type="button" class="button primary" onClick={() => location.reload()}>
        Reload
      </button>
    </Interlude>
  );
}

export function App() {
  const path = address.value.pathname;
  return (
    <>
      <Fragment key={path}>
        <Routed path={path} />
      </Fragment>
      <LinkStatus />
      <Notices />
    </>
  );
}
