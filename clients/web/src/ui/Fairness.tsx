interface Props {
  seed: string | null;
  seed_hash: string | null;
}

/** The proof that a deal was fixed before anyone played it. */
export function Fairness({ seed, seed_hash }: Props) {
  if (!seed_hash) return null;
  return (
    <details class="fairness muted">
      <summary>Every move verified</summary>
      <p>The deal was fixed before the start, as the hash of its seed shows:</p>
      <code>{seed_hash}</code>
      <p>
        {seed
          ? "The seed, which a host can type to play it again:"
          : "The seed is shown once nobody can play this deal for rank."}
      </p>
      {seed && <code dir="auto">{seed}</code>}
    </details>
  );
}
