// From the plugin's README: python/sglang/multimodal_gen/apps/ComfyUI_SGLDiffusion in
// sgl-project/sglang, at commit 016bbfc (Apache-2.0).

export interface ComfyModel {
  /** Server mode: the node that sends the request, after "SGLDiffusion Generate". */
  node: "Image" | "Video" | "MiniMax-H3";
  /** Integrated mode, where the plugin has it: its example workflow. */
  workflow?: string;
  caveat?: string;
}

/** By the `model` prop. `image` and `video` are for any model that the plugin does not name. */
export const COMFYUI_MODELS: Record<string, ComfyModel> = {
  image: { node: "Image" },
  video: { node: "Video" },
  flux: { node: "Image", workflow: "flux_sgld_sp.json" },
  "z-image": { node: "Image", workflow: "z-image_sgld.json" },
  "qwen-image": { node: "Image", workflow: "qwen_image_sgld.json" },
  "qwen-image-edit": {
    node: "Image",
    workflow: "qwen_image_sgld.json",
    caveat: "The plugin calls its support for editing experimental.",
  },
  "qwen-image-2.1": { node: "Image", workflow: "qwen_image21_t2i_sgld.json" },
  "minimax-h3": { node: "MiniMax-H3", workflow: "minimax_h3_t2v_sgld.json" },
};
