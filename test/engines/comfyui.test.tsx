import { renderToStaticMarkup } from "react-dom/server";
import { expect, test } from "vitest";
import { ComfyUISupport } from "../../src/engines/index.ts";

const html = (props) => renderToStaticMarkup(<ComfyUISupport {...props} />);

test.each([
  ["image", "Generate Image", "Integrated mode: not supported"],
  ["video", "Generate Video", "Integrated mode: not supported"],
  ["flux", "Generate Image", "Integrated mode: supported"],
  ["qwen-image-edit", "Generate Image", "experimental"],
])("%s names its node and its modes", (model, node, integrated) => {
  expect(html({ model })).toMatch(new RegExp(`Server mode: supported.*${node}.*${integrated}`));
});

test.each(["wan", "constructor", undefined])("the unknown model %s claims nothing", (model) => {
  expect(html({ model })).toMatch(/^<p[^>]*role="alert">.* one of image, video, [^<]*<\/p>$/);
});

test("a note stays text", () => {
  expect(html({ model: "image", note: "<img src=x>" })).toContain("&lt;img src=x&gt;");
});
