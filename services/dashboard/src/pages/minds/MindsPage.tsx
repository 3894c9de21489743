import "./minds.css";

import { Brain, SearchX } from "lucide-react";
import { useEffect } from "react";
import { Link, useLocation } from "wouter";

import { useSpaces } from "../../api/hooks";
import { address, setParams, useParams } from "../../lib/params";
import { Empty } from "../../ui/Empty";
import { Loaded } from "../../ui/Loaded";
import { Page } from "../../ui/Page";
import { SpaceSelect } from "../../ui/SpaceSelect";
import { Tabs } from "../../ui/Tabs";
import { NewSpace } from "./NewSpace";
import { People } from "./People";
import { Backlog } from "./Progress";
import { useStatus } from "./queries";
import { SpaceDetails } from "./SpaceDetails";
import { Talk } from "./Talk";
import { Withheld } from "./Withheld";

const VIEWS = [
  { view: null, name: "Talk", View: Talk },
  { view: "people", name: "People", View: People },
  { view: "withheld", name: "Withheld", View: Withheld },
  { view: "space", name: "Space", View: SpaceDetails },
];

export function MindsPage() {
  const [, navigate] = useLocation();
  const spaces = useSpaces();
  const space = useParams().get("space");
  const first = spaces.data?.[0];
  useEffect(() => {
    if (!space && first) setParams({ space: first }, { replace: true });
  }, [space, first]);
  const choose = (next: string) => navigate(address("/minds", { space: next }));
  const actions = (
    <>
      {space && <SpaceSelect value={space} onChange={choose} />}
      <NewSpace onMade={choose} />
    </>
  );
  return (
    <Page title="Minds" about="Who heard what, who may be told, and why." actions={actions}>
      {space ? (
        <Views key={space} space={space} />
      ) : (
        <Loaded query={spaces}>{() => !first && <NoSpaces />}</Loaded>
      )}
    </Page>
  );
}

function Views({ space }: { space: string }) {
  const wanted = useParams().get("view");
  const open = VIEWS.find(({ view }) => view === wanted) ?? VIEWS[0]!;
  const tabs = VIEWS.map(({ view, name }) => ({
    name,
    href: address("/minds", { space, view }),
    isOpen: view === open.view,
  }));
  const missing = <Empty icon={SearchX} title="There is no such space" />;
  return (
    <Loaded query={useStatus(space)} missing={missing}>
      {(status) => (
        <>
          <Tabs label="Views" tabs={tabs} />
          <Backlog {...status} />
          <open.View space={space} />
        </>
      )}
    </Loaded>
  );
}

function NoSpaces() {
  return (
    <div className="card">
      <Empty icon={Brain} title="Nothing is remembered yet">
        <p>Actio remembers a request that names a space: one team, game world or household.</p>
        <Link href="/playground" className="button">
          Open the playground
        </Link>
      </Empty>
    </div>
  );
}
