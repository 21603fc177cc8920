import { Component, useEffect } from "react";
import { decoded, type PageModule } from "./store.ts";

export const Problems = ({ problems }: { problems: string[] }) =>
  problems.length > 0 && (
    <div className="pv-problems" role="alert" tabIndex={0}>
      <strong>This page has {problems.length > 1 ? "problems" : "a problem"}</strong>
      {problems.map((problem, index) => (
        <pre key={index}>{problem}</pre>
      ))}
    </div>
  );

interface Props {
  page: PageModule;
}

function Content({ page }: Props) {
  useEffect(() => {
    const anchor = document.getElementById(decoded(location.hash.slice(1)));
    if (anchor) anchor.scrollIntoView();
    else scrollTo(0, 0);
  }, []);
  // As a tag, each saved version would be a new component, and the page would lose its state.
  return page.default({});
}

/** Shows a page, or what it threw, until the next version of it arrives. */
export class Page extends Component<Props, Props & { error?: string }> {
  override state: Page["props"] & { error?: string } = { page: this.props.page };

  static getDerivedStateFromError = (error: unknown) => ({ error: String(error) });
  static getDerivedStateFromProps = ({ page }: Props, state: Props) =>
    page === state.page ? null : { page, error: undefined };

  override render() {
    const { page, error } = this.state;
    return error ? <Problems problems={[error]} /> : <Content page={page} />;
  }
}
