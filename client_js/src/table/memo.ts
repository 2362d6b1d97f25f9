import { Component, type ComponentChildren, type ComponentClass } from "preact";

/** Draws again only when a prop changes. The one in preact/compat would bring all of compat with it. */
export function memo<P extends object>(draw: (props: P) => ComponentChildren): ComponentClass<P> {
  return class extends Component<P> {
    override shouldComponentUpdate(next: P): boolean {
      return (Object.keys(next) as (keyof P)[]).some((key) => next[key] !== this.props[key]);
    }

    override render() {
      return draw(this.props);
    }
  };
}
