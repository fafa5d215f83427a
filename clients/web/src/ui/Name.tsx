import type { Racer } from "../generated/protocol";

/** A player's name, isolated so that its direction cannot reorder the words around it. */
export function Name({ children }: { children: string }) {
  return <bdi class="name">{children}</bdi>;
}

/** A name to go beside its racer's mark, where "Easy bot" would say it twice. */
export function bareName(name: string, racer: Racer): string {
  return racer === "bot" ? name.replace(/ bot$/, "") : name;
}

interface Props {
  name: string;
  racer?: Racer;
  you?: boolean;
}

/** A name in a list, marked when it is the viewer's own or not a person's. */
export function Who({ name, racer = "human", you }: Props) {
  const mark = you ? "you" : racer !== "human" && racer;
  return (
    <span class="who">
      <Name>{bareName(name, racer)}</Name> {mark && <span class="chip">{mark}</span>}
    </span>
  );
}
