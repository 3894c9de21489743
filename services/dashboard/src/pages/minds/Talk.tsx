import { MessageSquareDashed } from "lucide-react";

import { counted } from "../../lib/format";
import { setParams, useParams } from "../../lib/params";
import { Card } from "../../ui/Card";
import { Empty } from "../../ui/Empty";
import { Loaded } from "../../ui/Loaded";
import { SearchBox } from "../../ui/SearchBox";
import { type Option, Select } from "../../ui/Select";
import { Beliefs } from "./Beliefs";
import { ChainPicker } from "./ChainPicker";
import { Legend } from "./Mark";
import { Message } from "./Message";
import { useGrid, useNames } from "./queries";
import { WitnessGrid } from "./WitnessGrid";

const COLUMNS = 60;
const LATEST = { cursor: null, around: null, after: null };

export function Talk({ space }: { space: string }) {
  const params = useParams();
  const { people, conversations } = useNames(space);
  const chain = params.getAll("chain");
  const event = params.get("event");
  const bound = (name: string) => ({
    value: params.get(name),
    onChange: (value: string) => setParams({ [name]: value, ...LATEST }, { replace: name === "q" }),
  });
  const kinds: Option[] = [["private", "Private or withheld"]];
  if (chain.length) kinds.push(["missed", "Not in this view"]);
  return (
    <>
      <div className="row" role="search">
        <SearchBox label="Search messages" {...bound("q")} />
        <Select label="Speaker" none="Anyone" options={people} {...bound("speaker")} />
        <Select
          label="Conversation"
          none="All conversations"
          options={conversations}
          {...bound("conversation")}
        />
        <Select label="Kind" none="All messages" options={kinds} {...bound("only")} />
      </div>
      <ChainPicker
        chain={chain}
        people={people}
        onChange={(next) => setParams({ chain: next, ...(next.length ? {} : { only: null }) })}
      />
      <div className="minds">
        <Events space={space} chain={chain} />
        {event ? (
          <Message key={event} space={space} event={event} />
        ) : (
          <Beliefs space={space} chain={chain} />
        )}
      </div>
    </>
  );
}

function Events({ space, chain }: { space: string; chain: string[] }) {
  const params = useParams();
  const query = {
    chain,
    q: params.get("q") ?? "",
    speaker: params.get("speaker"),
    conversation: params.get("conversation"),
    only: params.get("only") as "private" | "missed" | null,
    around: params.get("around"),
    cursor: Number(params.get("cursor")) || null,
    after: params.has("after") ? Number(params.get("after")) : null,
    people: COLUMNS,
    beliefs: 0,
  };
  const grid = useGrid(space, query);
  const isLatest = !(query.around || query.cursor || params.has("after"));
  const step = (label: string, isDisabled: boolean, place: Record<string, string | undefined>) => (
    <button disabled={isDisabled} onClick={() => setParams({ ...LATEST, ...place })}>
      {label}
    </button>
  );
  return (
    <Loaded query={grid}>
      {({ people, events, more_people, next_cursor }) => (
        <Card title="Who witnessed what" aside={<Legend />} flush>
          {events.length ? (
            <WitnessGrid
              key={grid.isPlaceholderData ? "" : JSON.stringify(query)}
              {...{ space, people, events, chain }}
              marked={params.getAll("event")}
              opensAt={params.has("after") ? events[0]!.key : query.around}
            />
          ) : (
            <Empty icon={MessageSquareDashed} title="No message here" />
          )}
          <div className="row padded">
            {step("First", next_cursor == null, { after: "0" })}
            {step("Earlier", next_cursor == null, { cursor: String(next_cursor) })}
            {step("Later", isLatest || !events.length, { after: String(events.at(-1)?.position) })}
            {step("Latest", isLatest, {})}
            {more_people > 0 && (
              <span className="small muted">
                No column for {counted(more_people, "quieter member")}. Open a message for all.
              </span>
            )}
          </div>
        </Card>
      )}
    </Loaded>
  );
}
