import { renderToStaticMarkup } from "react-dom/server";
import { afterAll, expect, test } from "vitest";
import { COMFYUI_MODELS } from "../../src/engines/comfyui/models.ts";
import { ComfyUISupport } from "../../src/engines/index.ts";
import { axeFindings, startSite } from "../support/browser.ts";

const keys = Object.keys(COMFYUI_MODELS);
const site = await startSite({
  "/page": `import { ComfyUISupport } from '/src/snippets/diffusion/comfyui-support.jsx';

${keys.map((key) => `<ComfyUISupport model="${key}" note="A note." />`).join("\n\n")}
`,
});
afterAll(() => site.close());

test("after Mintlify's compiler, every key says what the component says", async () => {
  const page = await site.open("/page", { width: 375 });
  const expected = keys.map((key) =>
    renderToStaticMarkup(<ComfyUISupport model={key} note="A note." />)
      .replace(/<[^>]*>/g, "")
      .replaceAll("&#x27;", "'"),
  );
  expect(await page.locator(".ce").allTextContents()).toEqual(expected);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(375);
  expect([await axeFindings(page), page.problems]).toEqual([[], []]);
});
