import "./library.css";

import { Link, Redirect } from "wouter";

import { Page } from "../../ui/Page";
import { Lessons } from "./Lessons";
import { Norms } from "./Norms";
import { Skills } from "./Skills";

const SHELVES = [
  { id: "skills", name: "Skills", Shelf: Skills },
  { id: "norms", name: "Norms", Shelf: Norms },
  { id: "lessons", name: "Lessons", Shelf: Lessons },
];

export function LibraryPage({ shelf }: { shelf?: string }) {
  const open = SHELVES.find(({ id }) => id === shelf);
  if (!open) return <Redirect href="/library/skills" replace />;
  return (
    <Page title="Library" about="What the supports draw their notes from.">
      <nav className="tabs" aria-label="Shelves">
        {SHELVES.map(({ id, name }) => (
          <Link key={id} href={`/library/${id}`} aria-current={id === shelf ? "page" : undefined}>
            {name}
          </Link>
        ))}
      </nav>
      <open.Shelf />
    </Page>
  );
}
