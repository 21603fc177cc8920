import type { Rule } from "../../rule.ts";

const PAGE = "cookbook/diffusion/Acme/Paint.mdx";
const page = (ending: string) => ({
  files: { [PAGE]: `---\ntitle: Paint\n---\n\n## 1. Serve\n\n${ending}\n` },
});

export const comfyuiSection: Rule = {
  id: "comfyui-section",
  severity: "warning",
  item: "A diffusion page whose last section is not `## <n>. Run in ComfyUI` with `<ComfyUISupport />`; prose in its place",
  reason: "The component keeps every page's ComfyUI steps the same, and current.",
  passes: [page('## 2. Run in ComfyUI\n\n<ComfyUISupport model="image" />')],
  fails: [
    { ...page("Start the server."), at: "1. Serve" },
    { ...page("## 2. Run in ComfyUI\n\nInstall the plugin."), at: "2. Run" },
  ],
  page({ kind, category, headings, elements, prose, at }, report) {
    if (kind !== "model" || category !== "diffusion") return;
    const last = headings.findLast(({ depth }) => depth === 2);
    const fix =
      "End the page with `## <n>. Run in ComfyUI`, and `<ComfyUISupport />` alone under it.";
    if (!last || !/^\d+\. Run in ComfyUI$/.test(last.title.trim()))
      return report(
        at(last ?? { start: 0, end: 0 }),
        "The last section of this diffusion page is not `## <n>. Run in ComfyUI`.",
        fix,
      );
    if (!elements.some(({ name, start }) => name === "ComfyUISupport" && start > last.start))
      report(
        at(last),
        `The ComfyUI section has ${prose.some(({ start }) => start > last.end) ? "prose in place of" : "no"} \`<ComfyUISupport />\`.`,
        fix,
      );
  },
};
