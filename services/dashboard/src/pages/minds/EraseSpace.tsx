import { api, queries } from "../../api/client";
import { count, counted } from "../../lib/format";
import { Confirm } from "../../ui/Confirm";
import { Loaded } from "../../ui/Loaded";
import { useStatus } from "./queries";

interface Props {
  label: string;
  space: string;
  onErased: () => void;
}

export function EraseSpace({ label, space, onErased }: Props) {
  async function erase() {
    await api.DELETE("/v1/spaces/{space}", { params: { path: { space } } });
    await queries.invalidateQueries({ queryKey: ["spaces"] });
    onErased();
    queries.removeQueries({ queryKey: ["space", space] });
  }

  return (
    <Confirm label={label} title={`Erase ${space}?`} verb="Erase it all" action={erase}>
      <Losses space={space} />
    </Confirm>
  );
}

function Losses({ space }: { space: string }) {
  return (
    <Loaded query={useStatus(space)}>
      {({ messages, conversations, people, traces, lessons, norms }) => (
        <p>
          This erases {counted(messages, "message")} in {counted(conversations, "conversation")},
          the names of {count(people)} {people === 1 ? "person" : "people"},{" "}
          {counted(traces, "trace")} with any feedback, {counted(lessons, "lesson")} and{" "}
          {counted(norms, "norm")}. It cannot be undone.
        </p>
      )}
    </Loaded>
  );
}
