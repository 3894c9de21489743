import { useState } from "react";
import { Link } from "wouter";

import { useSpaces } from "../../api/hooks";
import { moment } from "../../lib/format";
import { address } from "../../lib/params";
import { Card } from "../../ui/Card";
import { sceneOf, spaceOf } from "./scenes";
import { castOf, useRoom } from "./useRoom";

const AT_ONCE = 10;

export function EarlierScenes() {
  const [shown, setShown] = useState(AT_ONCE);
  const scenes = (useSpaces().data ?? []).flatMap((space) => sceneOf(space) || []).sort();
  if (!scenes.length) return null;
  return (
    <Card title="Earlier scenes" flush>
      <ul className="entries">
        {scenes
          .slice(-shown)
          .reverse()
          .map((scene) => (
            <Entry key={scene} scene={scene} />
          ))}
      </ul>
      {scenes.length > shown && (
        <button className="fold" onClick={() => setShown(shown + AT_ONCE)}>
          Show more
        </button>
      )}
    </Card>
  );
}

function Entry({ scene }: { scene: string }) {
  const events = useRoom(spaceOf(scene)).log.data ?? [];
  const opening = events.find(({ type }) => type === "say" || type === "narrate");
  const last = events.at(-1);
  return (
    <li className="stack tight">
      <Link href={address("/playground", { scene })} className="clip" data-row>
        {opening?.text ?? "Nothing was said"}
      </Link>
      <span className="small muted clip">
        {last && moment(last.time)} · {[...castOf(events).keys()].join(", ")}
      </span>
    </li>
  );
}
