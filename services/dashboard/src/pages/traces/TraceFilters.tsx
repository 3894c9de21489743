import { X } from "lucide-react";

import { moment } from "../../lib/format";
import { STATUSES, SUPPORTS } from "../../lib/labels";
import { setParams, useParams } from "../../lib/params";
import { SearchBox } from "../../ui/SearchBox";
import { Select } from "../../ui/Select";
import { SpaceSelect } from "../../ui/SpaceSelect";
import { useNames } from "../minds/queries";
import { PERIODS } from "./filter";

/** These come from links on other pages, and can only be removed here. */
const LINKED = {
  person: "Person",
  conversation: "Conversation",
  model: "Model",
  since: "From",
  until: "To",
};

export function TraceFilters() {
  const params = useParams();
  const space = params.get("space");
  const bound = (name: string, replace = false) => ({
    value: params.get(name),
    onChange: (value: string) => setParams({ [name]: value, cursor: null }, { replace }),
  });
  return (
    <div className="row" role="search">
      <SearchBox label="Search requests" {...bound("q", true)} />
      <SpaceSelect none="Any space" {...bound("space")} />
      {space && <PersonSelect space={space} {...bound("person")} />}
      <Select
        label="Support"
        none="Any support"
        options={Object.entries(SUPPORTS)}
        {...bound("support")}
      />
      <Select
        label="Status"
        none="Any status"
        options={Object.entries(STATUSES)}
        {...bound("status")}
      />
      <Select label="Time" none="Any time" options={PERIODS} {...bound("hours")} />
      {Object.entries(LINKED).map(([name, label]) => {
        const { value, onChange } = bound(name);
        return (
          value &&
          !(space && name === "person") && (
            <button key={name} title="Remove this filter" onClick={() => onChange("")}>
              {label} {name === "since" || name === "until" ? moment(value) : value} <X />
            </button>
          )
        );
      })}
    </div>
  );
}

function PersonSelect({
  space,
  ...bound
}: {
  space: string;
  value: string | null;
  onChange: (person: string) => void;
}) {
  return <Select label="Person" none="Anyone" options={useNames(space).people} {...bound} />;
}
