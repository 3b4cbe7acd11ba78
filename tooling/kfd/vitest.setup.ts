export { prepare as setup } from "./src/environment.ts";
