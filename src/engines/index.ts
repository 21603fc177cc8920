export { Deployment, type DeploymentProps } from "./deployment/deployment.tsx";
export { Playground, type PlaygroundProps } from "./playground/playground.tsx";
export { Compare, type CompareProps } from "./compare/compare.tsx";
export { Finder, type FinderProps } from "./finder/finder.tsx";
export { ComfyUISupport, type ComfyUISupportProps } from "./comfyui/comfyui-support.tsx";
