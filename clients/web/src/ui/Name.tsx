import type { Racer } from "../generated/protocol";

/** A player's name, isolated so that its direction cannot reorder the words around it. */
export function Name({ children }: { children: string }) {
  return <bdi class="name">{children}</bdi>;
}

interface Props {
  name: string;
  racer?: Racer;
  you?: boolean;
}

/** A name in a list, marked when it is the viewer's own or not a person's. */
export function Who({ name, racer = "human", you }: Props) {
  const mark = you ? "you" : racer !== "human" && racer;
  // "Easy bot" beside the mark would say it twice.
  const shown = racer === "bot" ? name.replace(/ bot$/, "") : name;
  return (
    <span class="who">
      <Name>{shown}</Name> {mark && <span class="chip">{mark}</span>}
    </span>
  );
}
