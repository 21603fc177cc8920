import type { NavItem } from "../protocol.ts";
import { pagesUnder } from "./store.ts";

interface Props {
  items: NavItem[];
  path: string;
}

export const holdsPage = (item: NavItem, path: string) =>
  pagesUnder([item]).some((page) => page.path === path);

export function Tabs({ items, path }: Props) {
  return (
    <nav className="pv-tabs" aria-label="Sections">
      {items.map((tab, index) => (
        <a key={index} href={pagesUnder([tab])[0]?.path} aria-current={holdsPage(tab, path)}>
          {tab.label}
        </a>
      ))}
    </nav>
  );
}

/** Top-level groups are headings. Deeper ones fold, and open around the current page. */
export function PageList({ items, path, nested }: Props & { nested?: boolean }) {
  const entry = (item: NavItem) => {
    if (item.path)
      return (
        <a href={item.path} aria-current={item.path === path && "page"}>
          {item.label}
          {item.tag && <span className="pv-tag">{item.tag}</span>}
        </a>
      );
    const pages = <PageList items={item.children ?? []} path={path} nested />;
    return nested ? (
      <details open={holdsPage(item, path)}>
        <summary>{item.label}</summary>
        {pages}
      </details>
    ) : (
      <>
        <p className="pv-group">{item.label}</p>
        {pages}
      </>
    );
  };
  return (
    <ul>
      {items.map((item, index) => (
        <li key={index}>{entry(item)}</li>
      ))}
    </ul>
  );
}

export function Neighbours({ items, path }: Props) {
  const pages = pagesUnder(items);
  const place = pages.findIndex((page) => page.path === path);
  const link = (page: NavItem | undefined, rel: string, hint: string) =>
    page && (
      <a href={page.path} rel={rel}>
        <small>{hint}</small>
        {page.label}
      </a>
    );
  return (
    place >= 0 && (
      <nav className="pv-neighbours" aria-label="Previous and next page">
        {link(pages[place - 1], "prev", "Previous")}
        {link(pages[place + 1], "next", "Next")}
      </nav>
    )
  );
}
