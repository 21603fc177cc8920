/** The components that every Mintlify page has. A test compares them with Mintlify's own list. */
export const MINTLIFY_COMPONENTS = new Set(
  `Accordion AccordionGroup ApiPlayground Badge Callout Card CardGroup Check CodeBlock CodeGroup Color
  Color.Item Color.Row Column Columns CustomCode CustomComponent Danger DynamicCustomComponent
  Expandable FileTree Frame GitHub GitHub.Repo Github Github.Repo Heading Icon Info Latex Link MDX
  MDXContentController Mermaid Note OptimizedVideo Panel Param ParamField Prompt RequestExample
  ResponseExample ResponseField Snippet SnippetGroup Step Steps Tab Tabs Tile Tip Tooltip Tree
  Tree.File Tree.Folder Update Variation View Visibility Warning ZoomImage`.split(/\s+/),
);
