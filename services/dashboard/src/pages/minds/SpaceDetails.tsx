import { useLocation } from "wouter";

import { useSpace } from "../../api/hooks";
import { count, spelled } from "../../lib/format";
import { Card } from "../../ui/Card";
import { Facts } from "../../ui/Facts";
import { EraseSpace } from "./EraseSpace";
import { Exams } from "./Exams";
import { Export } from "./Export";
import { Progress } from "./Progress";
import { useStatus } from "./queries";

export function SpaceDetails({ space }: { space: string }) {
  const [, navigate] = useLocation();
  const [status, settings] = [useStatus(space).data, useSpace(space).data];
  if (!status || !settings) return null;
  return (
    <div className="split">
      <Card title="This space">
        <Facts
          facts={{
            People: count(status.people),
            Conversations: count(status.conversations),
            Messages: count(status.messages),
            Withheld: count(status.withheld),
            "Default kind": settings.kind && spelled(settings.kind),
            Disclosure: spelled(settings.disclosure),
            "Time zone": settings.timezone,
          }}
        />
        <div className="row">
          <Export space={space} />
          <EraseSpace
            label="Erase the space"
            space={space}
            onErased={() => navigate("/minds", { replace: true })}
          />
        </div>
      </Card>
      <div className="stack loose">
        <Progress {...status} />
        <Exams />
      </div>
    </div>
  );
}
