import {
  Activity,
  BookOpen,
  Brain,
  Drama,
  FlaskConical,
  ListTree,
  LogOut,
  Users,
} from "lucide-react";
import { Link, useLocation } from "wouter";

import { queries } from "../api/client";
import { setKey, useKey } from "../api/key";
import { useShortcuts } from "../lib/shortcuts";
import { IconButton } from "../ui/IconButton";
import logo from "./logo.svg";
import { Shortcuts } from "./Shortcuts";
import { ThemeButton } from "./ThemeButton";

const PAGES = [
  { href: "/", section: /^\/(traces|$)/, name: "Traces", Icon: ListTree },
  { href: "/minds", section: /^\/minds/, name: "Minds", Icon: Brain },
  { href: "/playground", section: /^\/playground/, name: "Playground", Icon: Drama },
  { href: "/library", section: /^\/library/, name: "Library", Icon: BookOpen },
  { href: "/overview", section: /^\/overview/, name: "Overview", Icon: Activity },
  { href: "/lab", section: /^\/lab/, name: "Lab", Icon: FlaskConical },
  { href: "/society", section: /^\/society/, name: "Society", Icon: Users },
];

function forgetKey() {
  setKey(null);
  queries.clear();
}

export function Sidebar() {
  const [path, navigate] = useLocation();
  const { key } = useKey();
  useShortcuts(Object.fromEntries(PAGES.map(({ href }, i) => [i + 1, () => navigate(href)])));
  return (
    <aside className="sidebar">
      <Link href="/" className="brand">
        <img src={logo} alt="" width={24} height={24} />
        Actio
      </Link>
      <nav aria-label="Pages">
        {PAGES.map(({ href, section, name, Icon }) => (
          <Link key={href} href={href} aria-current={section.test(path) ? "page" : undefined}>
            <Icon />
            {name}
          </Link>
        ))}
      </nav>
      <div className="tools">
        <ThemeButton />
        <Shortcuts />
        {key && <IconButton icon={LogOut} label="Forget the key" onClick={forgetKey} />}
      </div>
    </aside>
  );
}
