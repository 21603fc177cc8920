export { Deployment, type DeploymentProps } from "./deployment/deployment.tsx";
export { Playground, type PlaygroundProps } from "./playground/playground.tsx";
