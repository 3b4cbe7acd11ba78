import { prepare } from "./src/environment.ts";

export const setup = (project) => prepare(project.config.env.KFD_ROCR_RELEASE);
