import type { ReactNode } from "react";

interface Props {
  title: string;
  aside?: ReactNode;
  /** The content reaches the card's edges, as a table's does. */
  flush?: boolean;
  children: ReactNode;
}

export function Card({ title, aside, flush, children }: Props) {
  return (
    <section className="card" aria-label={title}>
      <header>
        <h2>{title}</h2>
        {aside && <div className="row small muted">{aside}</div>}
      </header>
      {flush ? children : <div className="stack padded">{children}</div>}
    </section>
  );
}
