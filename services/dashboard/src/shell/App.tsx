import "./shell.css";

import { Compass } from "lucide-react";
import { useEffect } from "react";
import { Link, Route, Switch, useLocation } from "wouter";

import { LabPage } from "../pages/lab/LabPage";
import { LibraryPage } from "../pages/library/LibraryPage";
import { MindsPage } from "../pages/minds/MindsPage";
import { OverviewPage } from "../pages/overview/OverviewPage";
import { PlaygroundPage } from "../pages/playground/PlaygroundPage";
import { SocietyPage } from "../pages/society/SocietyPage";
import { TracePage } from "../pages/trace/TracePage";
import { TracesPage } from "../pages/traces/TracesPage";
import { Empty } from "../ui/Empty";
import { Boundary } from "./Boundary";
import { Readiness } from "./Readiness";
import { Sidebar } from "./Sidebar";

export function App() {
  const [path] = useLocation();
  useEffect(() => void scrollTo(0, 0), [path]);
  return (
    <div className="shell">
      <a className="skip button" href="#content">
        Skip to content
      </a>
      <Sidebar />
      <main id="content" tabIndex={-1}>
        <Readiness />
        <Boundary key={path}>
          <Switch>
            <Route path="/" component={TracesPage} />
            <Route path="/traces" component={TracesPage} />
            <Route path="/traces/:id">{({ id }) => <TracePage id={id} />}</Route>
            <Route path="/minds" component={MindsPage} />
            <Route path="/playground" component={PlaygroundPage} />
            <Route path="/library/:shelf?">{({ shelf }) => <LibraryPage shelf={shelf} />}</Route>
            <Route path="/overview" component={OverviewPage} />
            <Route path="/lab" component={LabPage} />
            <Route path="/society" component={SocietyPage} />
            <Empty icon={Compass} title="There is no such page">
              <Link href="/">Go to the traces</Link>
            </Empty>
          </Switch>
        </Boundary>
      </main>
    </div>
  );
}
