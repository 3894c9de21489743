import { X } from "lucide-react";

import { moment } from "../../lib/format";
import { STATUSES, SUPPORTS } from "../../lib/labels";
import { setParams, useParams } from "../../lib/params";
import { SearchBox } from "../../ui/SearchBox";
import { Select } from "../../ui/Select";
import { SpaceSelect } from "../../ui/SpaceSelect";
import { PERIODS } from "./filter";

/** These come from links on other pages, and can only be removed here. */
const LINKED = { conversation: "Conversation", model: "Model", since: "From", until: "To" };

export function TraceFilters() {
  const params = useParams();
  const bound = (name: string, replace = false) => ({
    value: params.get(name),
    onChange: (value: string) => setParams({ [name]: value, cursor: null }, { replace }),
  });
  return (
    <div className="row" role="search">
      <SearchBox label="Search requests" {...bound("q", true)} />
      <SearchBox label="Person" person {...bound("person", true)} />
      <SpaceSelect none="Any space" {...bound("space")} />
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
          value && (
            <button key={name} title="Remove this filter" onClick={() => onChange("")}>
              {label} {name === "since" || name === "until" ? moment(value) : value} <X />
            </button>
          )
        );
      })}
    </div>
  );
}
