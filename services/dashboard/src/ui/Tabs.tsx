import { Link } from "wouter";

interface Props {
  label: string;
  tabs: { name: string; href: string; isOpen: boolean }[];
}

export function Tabs({ label, tabs }: Props) {
  return (
    <nav className="tabs" aria-label={label}>
      {tabs.map(({ name, href, isOpen }) => (
        <Link key={href} href={href} aria-current={isOpen ? "page" : undefined}>
          {name}
        </Link>
      ))}
    </nav>
  );
}
