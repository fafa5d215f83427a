import type { ComponentChildren } from "preact";
import { LoopbackNote, publicUrl } from "../ui/Share";
import { Brand } from "./Page";
import { useTitle } from "./useTitle";
import "./big-screen.css";

interface Props {
  title: string;
  /** The page that the audience is asked to open, which has a QR code beside it. */
  join: string | null;
  code?: string;
  children: ComponentChildren;
}

/** The frame for a projector or a stream: large type, and nothing to press. */
export function BigScreen({ title, join, code, children }: Props) {
  useTitle(title);
  return (
    <main class="big-screen felt">
      <div class="stage">{children}</div>
      <div class="poster">
        <Brand />
        {join && (
          <>
            <img class="qr" src={`${join}/qr.svg`} alt="QR code to join" />
            <h2>Scan to join</h2>
            {code && <p class="code">{code}</p>}
            <p>{publicUrl(join).replace(/^\w+:\/\//, "")}</p>
            <LoopbackNote />
          </>
        )}
      </div>
    </main>
  );
}
