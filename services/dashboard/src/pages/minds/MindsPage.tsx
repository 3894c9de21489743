import "./minds.css";

import { Brain } from "lucide-react";
import { useEffect } from "react";
import { Link } from "wouter";

import { useSpaces } from "../../api/hooks";
import { setParams, useParams } from "../../lib/params";
import { Empty } from "../../ui/Empty";
import { Loaded } from "../../ui/Loaded";
import { Page } from "../../ui/Page";
import { SpaceSelect } from "../../ui/SpaceSelect";
import { SpaceMinds } from "./SpaceMinds";

export function MindsPage() {
  const spaces = useSpaces();
  const space = useParams().get("space");
  const first = spaces.data?.[0];
  useEffect(() => {
    if (!space && first) setParams({ space: first }, { replace: true });
  }, [space, first]);
  const choose = (next: string) =>
    setParams({ space: next, conversation: null, chain: null, event: null, limit: null });
  return (
    <Page
      title="Minds"
      about="Who witnessed what, and what each person believes because of it."
      actions={space && <SpaceSelect value={space} onChange={choose} />}
    >
      {space ? (
        <SpaceMinds key={space} space={space} />
      ) : (
        <Loaded query={spaces}>{() => !first && <NoSpaces />}</Loaded>
      )}
    </Page>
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
