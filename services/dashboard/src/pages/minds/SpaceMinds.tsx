import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { MessageSquareDashed, SearchX } from "lucide-react";

import { api, body } from "../../api/client";
import { useSpace } from "../../api/hooks";
import { counted } from "../../lib/format";
import { setParams, useParams } from "../../lib/params";
import { Card } from "../../ui/Card";
import { Empty } from "../../ui/Empty";
import { Loaded } from "../../ui/Loaded";
import { type Option, Select } from "../../ui/Select";
import { Beliefs } from "./Beliefs";
import { ChainPicker } from "./ChainPicker";
import { Legend } from "./Mark";
import { WitnessGrid } from "./WitnessGrid";

const FEWEST_EVENTS = 100;
const MOST_EVENTS = 1000;

export function SpaceMinds({ space }: { space: string }) {
  const params = useParams();
  const chain = params.getAll("chain");
  const conversation = params.get("conversation");
  const limit = Number(params.get("limit")) || FEWEST_EVENTS;
  const query = { chain, conversation, limit };
  const grid = useQuery({
    queryKey: ["grid", space, query],
    queryFn: () => body(api.GET("/v1/spaces/{space}/grid", { params: { path: { space }, query } })),
    placeholderData: keepPreviousData,
    refetchInterval: 10_000,
  });
  const view = useSpace(space).data;
  const people: Option[] = view?.people.map(({ id, name }) => [id, name ?? id]) ?? [];
  const thinkers = chain.map((id) => people.find(([each]) => each === id)?.[1] ?? id);
  return (
    <Loaded query={grid} missing={<Empty icon={SearchX} title="There is no such space" />}>
      {({ more_events, more_people, ...shown }) => (
        <>
          <div className="row">
            <ChainPicker
              chain={chain}
              people={people}
              onChange={(next) => setParams({ chain: next })}
            />
            <span className="push" />
            <Select
              label="Conversation"
              none="All conversations"
              value={conversation}
              options={view?.conversations.map(({ id }) => [id, id]) ?? []}
              onChange={(next) => setParams({ conversation: next })}
            />
          </div>
          <div className="minds" aria-busy={grid.isPlaceholderData}>
            <Card title="Who witnessed what" aside={<Legend />} flush>
              {more_events && (
                <button
                  className="fold"
                  disabled={limit >= MOST_EVENTS}
                  onClick={() =>
                    setParams({ limit: `${Math.min(MOST_EVENTS, limit * 3)}` }, { replace: true })
                  }
                >
                  {limit < MOST_EVENTS
                    ? "Show earlier events"
                    : `The latest ${counted(limit, "event")}`}
                </button>
              )}
              {shown.events.length ? (
                <WitnessGrid {...shown} chain={chain} marked={params.getAll("event")} />
              ) : (
                <Empty icon={MessageSquareDashed} title="Nothing has happened here" />
              )}
              {more_people > 0 && (
                <p className="padded small muted">
                  {counted(more_people, "quieter member")} not shown. Pick one above to add their
                  column.
                </p>
              )}
            </Card>
            <Beliefs beliefs={shown.beliefs} thinkers={thinkers} />
          </div>
        </>
      )}
    </Loaded>
  );
}
