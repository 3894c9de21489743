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

export function Talk({ space }: { space: string }) {
  const params = useParams();
  const { people, conversations } = useNames(space);
  const chain = params.getAll("chain");
  const event = params.get("event");
  const bound = (name: string) => ({
    value: params.get(name),
    onChange: (value: string) =>
      setParams({ [name]: value, cursor: null, around: null }, { replace: name === "q" }),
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
    people: COLUMNS,
    beliefs: 0,
  };
  const grid = useGrid(space, query);
  const isLatest = !query.around && !query.cursor;
  const go = (cursor?: number | null) => setParams({ cursor: cursor?.toString(), around: null });
  return (
    <Loaded query={grid}>
      {({ people, events, more_people, next_cursor }) => (
        <Card title="Who witnessed what" aside={<Legend />} flush>
          {events.length ? (
            <WitnessGrid
              key={grid.isPlaceholderData ? "" : JSON.stringify(query)}
              {...{ space, people, events, chain }}
              marked={params.getAll("event")}
            />
          ) : (
            <Empty icon={MessageSquareDashed} title="No message here" />
          )}
          <div className="row padded">
            <button disabled={next_cursor == null} onClick={() => go(next_cursor)}>
              Earlier
            </button>
            <button disabled={isLatest} onClick={() => go()}>
              Latest
            </button>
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
