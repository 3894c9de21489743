import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { X } from "lucide-react";
import { useState } from "react";

import { api, body } from "../../api/client";
import { useSpace } from "../../api/hooks";
import type { Schema } from "../../api/types";
import { count } from "../../lib/format";
import { setParams } from "../../lib/params";
import { Badge } from "../../ui/Badge";
import { Card } from "../../ui/Card";
import { IconButton } from "../../ui/IconButton";
import { Loaded } from "../../ui/Loaded";
import { SearchBox } from "../../ui/SearchBox";
import { Line } from "./Line";
import { MessageActions } from "./MessageActions";
import { Names } from "./Names";
import { useNames } from "./queries";
import { Timeline } from "./Timeline";
import { WithheldEntry } from "./WithheldEntry";

/** One message: who heard it, who may be told, and what was said later on its matter. */
export function Message({ space, event }: { space: string; event: string }) {
  const [name, setName] = useState("");
  const params = { path: { space }, query: { event, name } };
  const audience = useQuery({
    queryKey: ["space", space, "audience", event, name],
    queryFn: () => body(api.GET("/v1/spaces/{space}/audience", { params })),
    placeholderData: keepPreviousData,
  });
  const { placeOf } = useNames(space);
  const isDiscreet = useSpace(space).data?.disclosure === "discreet";
  const close = <IconButton icon={X} label="Close" onClick={() => setParams({ event: null })} />;
  return (
    <div className="stack loose">
      <Card title="Who knows this" aside={close}>
        <Loaded query={audience} missing={<p className="muted">This message is gone.</p>}>
          {({ event: line, groups, more_people, withheld }) => (
            <>
              <Line event={line} place={placeOf(line.conversation)} />
              {(more_people > 0 || name) && (
                <div className="row">
                  <SearchBox label="Find a person" value={name} onChange={setName} />
                </div>
              )}
              {groups.map((group) => (
                <Group key={group.why_heard + group.why_told} space={space} {...group} />
              ))}
              {more_people > 0 && <p className="small muted">{count(more_people)} not shown.</p>}
              {isDiscreet && (
                <p className="small muted">
                  This space is discreet: the model may see it all the same, and is checked.
                </p>
              )}
              {withheld.map((each) => (
                <WithheldEntry key={each.id} space={space} withheld={each} brief />
              ))}
              <MessageActions space={space} event={line} />
            </>
          )}
        </Loaded>
      </Card>
      {audience.isSuccess && <Timeline space={space} event={event} />}
    </div>
  );
}

function Group({ space, people, ...standing }: Schema["Group"] & { space: string }) {
  const hearing = standing.heard ? "Heard it" : "Did not hear it";
  const telling = standing.may_be_told ? "May be told" : "May not be told";
  const isPlain = standing.heard && standing.may_be_told;
  return (
    <div className="stack tight standing" role="group" aria-label={`${hearing}. ${telling}`}>
      <p className="small">
        <Badge tone={standing.heard ? "accent" : "plain"}>{hearing}</Badge> {standing.why_heard}
      </p>
      {!isPlain && (
        <p className="small">
          <Badge tone={standing.may_be_told ? "good" : "bad"}>{telling}</Badge> {standing.why_told}
        </p>
      )}
      <Names space={space} named={people} />
    </div>
  );
}
