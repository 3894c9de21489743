import "./library.css";

import { Redirect } from "wouter";

import { Page } from "../../ui/Page";
import { Tabs } from "../../ui/Tabs";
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
      <Tabs
        label="Shelves"
        tabs={SHELVES.map(({ id, name }) => ({
          name,
          href: `/library/${id}`,
          isOpen: id === shelf,
        }))}
      />
      <open.Shelf />
    </Page>
  );
}
