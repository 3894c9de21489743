import { useQuery } from "@tanstack/react-query";
import { Users } from "lucide-react";
import { Link } from "wouter";

import { api, body } from "../../api/client";
import { count, counted, spelled } from "../../lib/format";
import { address, setParams, useParams } from "../../lib/params";
import { Card } from "../../ui/Card";
import { Confirm } from "../../ui/Confirm";
import { Empty } from "../../ui/Empty";
import { Facts } from "../../ui/Facts";
import { Loaded } from "../../ui/Loaded";
import { SearchBox } from "../../ui/SearchBox";
import { Export } from "./Export";
import { Line, messageAt } from "./Line";
import { refresh, useNames } from "./queries";

const MOST_LISTED = 200;

export function People({ space }: { space: string }) {
  const params = useParams();
  const [q, person] = [params.get("q") ?? "", params.get("person")];
  const found = useNames(space).people.filter((names) =>
    names.join(" ").toLowerCase().includes(q.trim().toLowerCase()),
  );
  return (
    <div className="people">
      <Card title="People" aside={count(found.length)}>
        <div className="row">
          <SearchBox
            label="Search people"
            value={q}
            onChange={(next) => setParams({ q: next }, { replace: true })}
          />
        </div>
        <div className="stack tight beside">
          {found.slice(0, MOST_LISTED).map(([id, name]) => (
            <Link
              key={id}
              href={address("/minds", { space, view: "people", q, person: id })}
              className={id === person ? undefined : "quiet"}
              data-row
            >
              <bdi>{name}</bdi>
            </Link>
          ))}
          {found.length > MOST_LISTED && <p className="small muted">Search for the rest.</p>}
        </div>
      </Card>
      {person ? (
        <Person key={person} space={space} person={person} />
      ) : (
        <Empty icon={Users} title="Pick a person" />
      )}
    </div>
  );
}

function Person({ space, person }: { space: string; person: string }) {
  const params = { path: { space, person } };
  const details = useQuery({
    queryKey: ["space", space, "person", person],
    queryFn: () => body(api.GET("/v1/spaces/{space}/people/{person}", { params })),
  });
  const { nameOf, placeOf } = useNames(space);
  const name = nameOf(person);
  const erase = () =>
    api.DELETE("/v1/spaces/{space}/minds/{person}", { params }).then(() => refresh(space));
  return (
    <Loaded query={details} missing={<Empty icon={Users} title="Nothing is kept of this person" />}>
      {({ aliases, role, conversations, messages, replies, profile }) => (
        <div className="stack loose">
          <Card title={name}>
            <Facts
              facts={{
                Id: person,
                "Also called": aliases.join(", "),
                Role: spelled(role),
                "Member of": conversations.map(placeOf).join(", "),
                Said: (
                  <Link href={address("/minds", { space, speaker: person })}>
                    {counted(messages, "message")}
                  </Link>
                ),
                Heard: (
                  <Link href={address("/minds", { space, chain: person })}>See it as {name}</Link>
                ),
              }}
            />
            <div className="row">
              <Export space={space} person={person} />
              <Confirm label="Erase" title={`Erase ${name}?`} verb="Erase them" action={erase}>
                This erases their names, their {counted(messages, "message")} and {count(replies)}{" "}
                of the assistant's that drew on those, with every trace, feedback and lesson that
                holds their words. What others said of them stays, and so does their id among a
                conversation's members. It cannot be undone.
              </Confirm>
            </div>
          </Card>
          <Card title="Profile" aside="Standing facts, in their own words">
            {profile.map((event) => (
              <Line key={event.key} event={event} place={placeOf(event.conversation)}>
                <Link href={messageAt(space, event.key)}>Show</Link>
              </Line>
            ))}
            {!profile.length && <p className="muted">Actio has read none.</p>}
          </Card>
        </div>
      )}
    </Loaded>
  );
}
