import { Fragment } from "react";
import { Link } from "wouter";

import type { Schema } from "../../api/types";
import { count } from "../../lib/format";
import { address } from "../../lib/params";

interface Props {
  space: string;
  named: Schema["GridPerson"][];
  /** How many they are, if not all are named. */
  count?: number;
}

export function Names({ space, named, count: all = 0 }: Props) {
  return (
    <span className="small">
      {named.map(({ id, name }, i) => (
        <Fragment key={id}>
          {i > 0 && ", "}
          <Link href={address("/minds", { space, view: "people", person: id })}>
            <bdi>{name}</bdi>
          </Link>
        </Fragment>
      ))}
      {all > named.length && ` and ${count(all - named.length)} more`}
    </span>
  );
}
