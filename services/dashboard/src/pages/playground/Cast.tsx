import { LogIn, LogOut, Plus } from "lucide-react";
import { useState } from "react";

import { Form } from "../../ui/Form";
import { IconButton } from "../../ui/IconButton";

interface Props {
  cast: Map<string, boolean>;
  onMove: (type: "join" | "leave", person: string) => void;
}

export function Cast({ cast, onMove }: Props) {
  const [name, setName] = useState("");

  function add() {
    if (name.trim()) onMove("join", name.trim());
    setName("");
  }

  return (
    <div className="row cast">
      {[...cast].map(([person, isHere]) => (
        <button
          key={person}
          className={isHere ? "here" : "gone"}
          aria-label={`${person} ${isHere ? "leaves" : "joins"}`}
          title={`${person} ${isHere ? "leaves" : "joins"}`}
          onClick={() => onMove(isHere ? "leave" : "join", person)}
        >
          <span className="clip">{person}</span>
          {isHere ? <LogOut /> : <LogIn />}
        </button>
      ))}
      <Form className="newcomer" onSubmit={add}>
        <input
          aria-label="New person"
          placeholder="New person"
          maxLength={256}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
        <IconButton type="submit" icon={Plus} label="Add the person" />
      </Form>
    </div>
  );
}
