import { Component, type ReactNode } from "react";

import { Failure } from "../ui/Failure";

/** Keeps the navigation alive when a page cannot be drawn. */
export class Boundary extends Component<{ children: ReactNode }, { error?: Error }> {
  state: { error?: Error } = {};

  static getDerivedStateFromError = (error: Error) => ({ error });

  render() {
    const { error } = this.state;
    return error ? <Failure error={error} retry={() => location.reload()} /> : this.props.children;
  }
}
